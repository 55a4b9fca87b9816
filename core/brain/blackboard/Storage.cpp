#include "brain/blackboard/Storage.h"

namespace sandtable {
namespace {

using ItemCount = std::uint16_t;

std::size_t itemSize(FieldType type) {
    switch (type) {
    case FieldType::Float:
        return sizeof(double);
    case FieldType::Vector:
        return sizeof(Vec3);
    default:
        return sizeof(std::int32_t);
    }
}

std::size_t itemOffset(const KeyRef& key, std::size_t index) {
    return key.offset + (key.capacity > 0 ? sizeof(ItemCount) + (index * itemSize(key.type)) : 0);
}

void storeItem(std::byte* block, const KeyRef& key, std::size_t index, const Operand& value) {
    std::byte* at = block + itemOffset(key, index);
    if (key.type == FieldType::Vector) {
        storeBytes(at, value);
    } else if (key.type == FieldType::Float) {
        storeBytes(at, value.x);
    } else {
        storeBytes(at, static_cast<std::int32_t>(value.x));
    }
}

// Room that a list does not use stays zero, so that equal lists hash the same.
bool removeItem(std::byte* block, const KeyRef& key, const Operand& value) {
    const std::size_t count = key.count(block);
    std::size_t index = 0;
    while (index < count && key.load(block, index) != value) {
        ++index;
    }
    if (index == count) {
        return false;
    }
    std::copy(block + itemOffset(key, index + 1), block + itemOffset(key, count),
              block + itemOffset(key, index));
    storeItem(block, key, count - 1, Operand(0.0));
    storeBytes(block + key.offset, static_cast<ItemCount>(count - 1));
    return true;
}

bool appendItem(std::byte* block, const KeyRef& key, const Operand& value) {
    const std::size_t count = key.count(block);
    if (count == key.capacity) {
        return false;
    }
    storeItem(block, key, count, value);
    storeBytes(block + key.offset, static_cast<ItemCount>(count + 1));
    return true;
}

} // namespace

Operand settled(Operand value, FieldType type) {
    const bool whole = type == FieldType::Int;
    const double largest = whole ? INT32_MAX : std::numeric_limits<double>::max();
    for (int part = 0; part < 3; ++part) {
        value[part] = std::isnan(value[part])
                          ? 0.0
                          : std::clamp(value[part], whole ? INT32_MIN : -largest, largest) + 0.0;
    }
    return value;
}

std::size_t KeyRef::size() const {
    return itemOffset(*this, capacity) - offset + (capacity > 0 ? 0 : itemSize(type));
}

std::size_t KeyRef::count(const std::byte* block) const {
    return std::min(loadBytes<ItemCount>(block + offset), capacity);
}

Operand KeyRef::load(const std::byte* block, std::size_t index) const {
    const std::byte* at = block + itemOffset(*this, index);
    if (type == FieldType::Vector) {
        return loadBytes<Vec3>(at);
    }
    return scalar(type == FieldType::Float ? loadBytes<double>(at) : loadBytes<std::int32_t>(at));
}

bool KeyWrite::applyTo(std::byte* block) const {
    switch (operation) {
    case Operation::Set:
        storeItem(block, key, 0, operand);
        break;
    case Operation::Add:
        if (key.capacity > 0) {
            return appendItem(block, key, operand);
        }
        storeItem(block, key, 0, settled(key.load(block) + operand, key.type));
        break;
    case Operation::Remove:
        return removeItem(block, key, operand);
    case Operation::Clear:
        std::fill_n(block + key.offset, key.size(), std::byte{0});
        break;
    }
    return true;
}

} // namespace sandtable
