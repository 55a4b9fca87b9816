#include "brain/Keys.h"

#include "brain/expression/Tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace sandtable {
namespace {

struct KeyType {
    std::string_view name;
    FieldType type;
    std::size_t size;
};

constexpr std::array<KeyType, 4> keyTypes{{{"bool", FieldType::Bool, 1},
                                           {"int", FieldType::Int, sizeof(std::int32_t)},
                                           {"float", FieldType::Float, sizeof(double)},
                                           {"vector", FieldType::Vector, sizeof(Vec3)}}};

const KeyType& keyTypeOf(FieldType type) {
    return *std::ranges::find(keyTypes, type, &KeyType::type);
}

Scope scopeNamed(std::string_view name) {
    if (name == "world") {
        return Scope::World;
    }
    return name == "team" ? Scope::Team : Scope::Actor;
}

template <class T>
T loadBytes(const std::byte* at) {
    T value;
    std::memcpy(&value, at, sizeof(T));
    return value;
}

} // namespace

const TypeDescriptor& keyDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "key",
        .label = "Key",
        .help = "A named value on the blackboard, which nodes read and write.",
        .fields = {{.id = "type",
                    .label = "Type",
                    .help = "Yes or no, a whole number, any number, or a point.",
                    .type = FieldType::Choice,
                    .defaultValue = "bool",
                    .choices = {"bool", "int", "float", "vector"}},
                   {.id = "scope",
                    .label = "Shared by",
                    .help = "Whether each actor has its own value, each team, or the whole world.",
                    .type = FieldType::Choice,
                    .defaultValue = "actor",
                    .choices = {"actor", "team", "world"}},
                   {.id = "initial",
                    .label = "Starts as",
                    .help = "The value when play begins.",
                    .type = FieldType::KeyValue,
                    .defaultValue = 0.0,
                    .typedBy = "type"}}};
    return descriptor;
}

FieldType keyTypeNamed(std::string_view name) {
    const auto* found = std::ranges::find(keyTypes, name, &KeyType::name);
    return found == keyTypes.end() ? FieldType::Bool : found->type;
}

std::string_view nameOfKeyType(FieldType type) {
    return keyTypeOf(type).name;
}

std::optional<std::string> whyInvalidKey(const Record& key) {
    if (!isKeyName(key.name)) {
        return "needs a name of letters, digits and underscores that starts with a letter, and is "
               "not a word of expressions such as \"not\"";
    }
    const auto& type = key.fields.get<std::string>("type");
    if (!convertTo(keyTypeNamed(type), key.fields["initial"])) {
        return fmt::format("is of type {}, so it cannot start as {}", type,
                           displayText({}, key.fields["initial"]));
    }
    return std::nullopt;
}

KeyTable::KeyTable(const std::vector<Record>& keys) {
    for (const Record& key : keys) {
        KeyRef place{.scope = scopeNamed(key.fields.get<std::string>("scope")),
                     .type = keyTypeNamed(key.fields.get<std::string>("type"))};
        auto& block = m_initialBlocks[static_cast<std::size_t>(place.scope)];
        place.offset = static_cast<std::uint32_t>(block.size());
        block.resize(block.size() + keyTypeOf(place.type).size);
        if (const auto initial = convertTo(place.type, key.fields["initial"])) {
            storeKey(block.data(), place, *initial);
        }
        m_keys.emplace(key.name, place);
    }
}

const KeyRef* KeyTable::find(std::string_view name) const {
    const auto found = m_keys.find(name);
    return found == m_keys.end() ? nullptr : &found->second;
}

std::vector<std::string> KeyTable::names() const {
    std::vector<std::string> all;
    all.reserve(m_keys.size());
    for (const auto& [name, key] : m_keys) {
        all.push_back(name);
    }
    return all;
}

const std::vector<std::byte>& KeyTable::initialBlock(Scope scope) const {
    return m_initialBlocks[static_cast<std::size_t>(scope)];
}

Value loadKey(const std::byte* block, const KeyRef& key) {
    const std::byte* at = block + key.offset;
    switch (key.type) {
    case FieldType::Int:
        return loadBytes<std::int32_t>(at);
    case FieldType::Float:
        return loadBytes<double>(at);
    case FieldType::Vector:
        return loadBytes<Vec3>(at);
    default:
        return *at != std::byte{0};
    }
}

void storeKey(std::byte* block, const KeyRef& key, const Value& value) {
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (std::is_trivially_copyable_v<T>) {
                std::memcpy(block + key.offset, &held, sizeof(T));
            }
        },
        value);
}

Value KeyWrite::appliedTo(const Value& old) const {
    if (operation == Operation::Set) {
        return operand;
    }
    if (const auto* whole = std::get_if<std::int32_t>(&old)) {
        const std::int64_t sum = std::int64_t{*whole} + std::get<std::int32_t>(operand);
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(sum, INT32_MIN, INT32_MAX));
    }
    constexpr double largest = std::numeric_limits<double>::max();
    if (const auto* number = std::get_if<double>(&old)) {
        return std::clamp(*number + std::get<double>(operand), -largest, largest);
    }
    return glm::clamp(std::get<Vec3>(old) + std::get<Vec3>(operand), -largest, largest);
}

} // namespace sandtable
