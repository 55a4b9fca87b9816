#include "brain/blackboard/Texts.h"

#include <charconv>

namespace sandtable {

Operand Texts::operandOf(const Value& literal) {
    return std::visit(
        [this]<class T>(const T& held) {
            if constexpr (std::is_arithmetic_v<T>) {
                return scalar(static_cast<double>(held) + 0.0);
            } else if constexpr (std::is_same_v<T, Vec3>) {
                return held + 0.0;
            } else if constexpr (std::is_same_v<T, std::string>) {
                const auto [entry, isNew] = m_numbers.try_emplace(held, m_texts.size());
                if (isNew) {
                    m_texts.push_back(held);
                }
                return scalar(static_cast<double>(entry->second));
            } else {
                return Operand(0.0);
            }
        },
        literal);
}

Value Texts::valueOf(const Operand& operand, FieldType type) const {
    switch (type) {
    case FieldType::Bool:
        return operand.x != 0;
    case FieldType::Int:
        return static_cast<std::int32_t>(operand.x);
    case FieldType::Float:
        return operand.x;
    case FieldType::Vector:
        return operand;
    case FieldType::Actor:
        return operand.x >= 1 ? Value(static_cast<std::int32_t>(operand.x - 1)) : Value(Id());
    default:
        return textOf(operand);
    }
}

const std::string& Texts::textOf(const Operand& operand) const {
    const bool known = operand.x >= 0 && operand.x < static_cast<double>(m_texts.size());
    return m_texts[known ? static_cast<std::size_t>(operand.x) : 0];
}

void Texts::store(std::byte* block, const KeyRef& key, const Value& literal) {
    using enum KeyWrite::Operation;
    const auto* list = std::get_if<ValueList>(&literal);
    KeyWrite{key, list != nullptr ? Clear : Set, operandOf(literal)}.applyTo(block);
    for (std::size_t index = 0; list != nullptr && index < list->items.size(); ++index) {
        KeyWrite{key, Add, operandOf(list->items[index])}.applyTo(block);
    }
}

Value Texts::load(const std::byte* block, const KeyRef& key) const {
    if (key.capacity == 0) {
        return valueOf(key.load(block), key.type);
    }
    ValueList list;
    for (std::size_t index = 0; index < key.count(block); ++index) {
        list.items.push_back(valueOf(key.load(block, index), key.type));
    }
    return list;
}

void Texts::archive(StateArchive& archive) {
    std::vector<char> added;
    for (const std::string& text : std::span(m_texts).subspan(m_sealed)) {
        const std::string prefixed = std::to_string(text.size()) + ':' + text;
        added.insert(added.end(), prefixed.begin(), prefixed.end());
    }
    const std::vector<char> before = added;
    archive.list("added", added);
    if (added == before) {
        return;
    }
    std::erase_if(m_numbers, [this](const auto& entry) { return entry.second >= m_sealed; });
    m_texts.resize(m_sealed);
    const char* const end = added.data() + added.size();
    for (const char* next = added.data(); next < end;) {
        std::size_t size = 0;
        next = std::min(std::from_chars(next, end, size).ptr, end - 1) + 1;
        size = std::min<std::size_t>(size, end - next);
        operandOf(std::string(next, size));
        next += size;
    }
}

} // namespace sandtable
