#include "base/Descriptor.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <stdexcept>

namespace sandtable {
namespace {

std::string withUnit(const FieldDescriptor& field, const std::string& number) {
    const bool spaced = !field.unit.empty() && field.unit != "°";
    return fmt::format("{}{}{}", number, spaced ? " " : "", field.unit);
}

std::optional<std::string> whyOutOfRange(const FieldDescriptor& field, double number) {
    if (number >= field.min && number <= field.max) {
        return std::nullopt;
    }
    const bool low = number < field.min;
    return fmt::format("should be {} {}, but is {}", low ? "at least" : "at most",
                       displayText(field, low ? field.min : field.max), displayText(field, number));
}

bool isColour(std::string_view text) {
    return text.size() == 7 && text[0] == '#' &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

std::optional<Value> convertNumber(const ValueType& type, double number) {
    if (!type.isList && type.element == FieldType::Float) {
        return number;
    }
    if (!type.isList && type.element == FieldType::Int && number == std::floor(number) &&
        number >= INT32_MIN && number <= INT32_MAX) {
        return static_cast<std::int32_t>(number);
    }
    return number == 0.0 ? std::optional(blankValue(type)) : std::nullopt;
}

std::optional<Value> convertList(const ValueType& type, const Value& value) {
    ValueList list;
    // A file cannot tell a vector from three numbers.
    if (const auto* vector = std::get_if<Vec3>(&value)) {
        list.items = {vector->x, vector->y, vector->z};
    } else if (const auto* given = std::get_if<ValueList>(&value)) {
        list = *given;
    } else {
        return std::nullopt;
    }
    for (Value& item : list.items) {
        const auto converted = convertTo({type.element, false, type.options}, item);
        if (!converted) {
            return std::nullopt;
        }
        item = *converted;
    }
    return list;
}

} // namespace

bool ValueList::operator==(const ValueList& other) const {
    return items == other.items;
}

FieldDescriptor FieldDescriptor::holding(const ValueType& held) const {
    FieldDescriptor field = *this;
    field.type = held.element;
    field.isList = held.isList;
    field.choices = held.options;
    return field;
}

const FieldDescriptor* TypeDescriptor::field(std::string_view fieldId) const {
    const auto found = std::ranges::find(fields, fieldId, &FieldDescriptor::id);
    return found == fields.end() ? nullptr : &*found;
}

Fields::Fields(const TypeDescriptor& type)
    : Fields(std::shared_ptr<const TypeDescriptor>(std::shared_ptr<void>(), &type)) {}

Fields::Fields(std::shared_ptr<const TypeDescriptor> type) : m_type(std::move(type)) {
    m_values.reserve(m_type->fields.size());
    for (const FieldDescriptor& field : m_type->fields) {
        m_values.push_back(field.defaultValue);
    }
}

std::size_t Fields::indexOf(std::string_view field) const {
    const FieldDescriptor* descriptor = m_type->field(field);
    if (descriptor == nullptr) {
        throw std::logic_error(fmt::format("{} has no field {}", m_type->id, field));
    }
    return static_cast<std::size_t>(descriptor - m_type->fields.data());
}

std::optional<std::string> whyInvalid(const FieldDescriptor& field, const Value& value) {
    if (const auto* whole = std::get_if<std::int32_t>(&value)) {
        return whyOutOfRange(field, *whole);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return whyOutOfRange(field, *number);
    }
    if (const auto* vector = std::get_if<Vec3>(&value)) {
        const auto low = whyOutOfRange(field, std::min({vector->x, vector->y, vector->z}));
        return low ? low : whyOutOfRange(field, std::max({vector->x, vector->y, vector->z}));
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        if (field.type == FieldType::Colour && !isColour(*text)) {
            return fmt::format("should be a colour such as #80c0ff, but is \"{}\"", *text);
        }
        if (field.type == FieldType::Choice && std::ranges::count(field.choices, *text) == 0) {
            return fmt::format("should be one of {}, but is \"{}\"", fmt::join(field.choices, ", "),
                               *text);
        }
    }
    if (const auto* list = std::get_if<ValueList>(&value)) {
        const auto wrong = std::ranges::find_if(
            list->items, [&](const Value& item) { return whyInvalid(field, item).has_value(); });
        return wrong == list->items.end() ? std::nullopt : whyInvalid(field, *wrong);
    }
    const bool unset = field.required ? value == Value(Id()) : value == Value(Binding());
    return unset && !field.optional ? std::optional("has not been chosen") : std::nullopt;
}

std::optional<Value> convertTo(const ValueType& type, const Value& value) {
    if (const auto* whole = std::get_if<std::int32_t>(&value)) {
        return convertNumber(type, *whole);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return convertNumber(type, *number);
    }
    if (type.isList) {
        return convertList(type, value);
    }
    const auto* text = std::get_if<std::string>(&value);
    if ((type.element == FieldType::Choice && text != nullptr &&
         std::ranges::count(type.options, *text) == 0) ||
        (type.element == FieldType::Actor && value != Value(Id()))) {
        return std::nullopt;
    }
    return value.index() == blankValue(type).index() ? std::optional(value) : std::nullopt;
}

Value blankValue(const ValueType& type) {
    if (type.isList) {
        return ValueList();
    }
    switch (type.element) {
    case FieldType::Bool:
        return false;
    case FieldType::Int:
        return 0;
    case FieldType::Vector:
    case FieldType::Point:
        return Vec3(0.0);
    case FieldType::Text:
    case FieldType::Choice:
        return type.options.empty() ? std::string() : type.options.front();
    case FieldType::Actor:
    case FieldType::Reference:
        return Id();
    case FieldType::Formula:
        return Binding();
    default:
        return 0.0;
    }
}

std::vector<Id> idsIn(const Value& value) {
    const auto* list = std::get_if<ValueList>(&value);
    std::vector<Id> ids;
    for (const Value& item : list != nullptr ? std::span(list->items) : std::span(&value, 1)) {
        if (const auto* id = std::get_if<Id>(&item); id != nullptr && !id->empty()) {
            ids.push_back(*id);
        }
    }
    return ids;
}

std::uint32_t colourValue(std::string_view text) {
    return isColour(text) ? std::stoul(std::string(text.substr(1)), nullptr, 16) : 0;
}

std::string displayText(const FieldDescriptor& field, const Value& value) {
    return std::visit(
        [&]<class T>(const T& held) -> std::string {
            if constexpr (std::is_same_v<T, bool>) {
                return held ? "yes" : "no";
            } else if constexpr (std::is_arithmetic_v<T>) {
                return withUnit(field, fmt::format("{}", held));
            } else if constexpr (std::is_same_v<T, Vec3>) {
                return fmt::format("({}, {}, {})", held.x, held.y, held.z);
            } else if constexpr (std::is_same_v<T, Id>) {
                return held.empty() ? "nobody" : held.text();
            } else if constexpr (std::is_same_v<T, ValueList>) {
                std::vector<std::string> items(held.items.size());
                std::ranges::transform(held.items, items.begin(),
                                       [&](const Value& item) { return displayText(field, item); });
                return fmt::format("[{}]", fmt::join(items, ", "));
            } else if constexpr (std::is_same_v<T, Binding>) {
                return held.text.empty() ? "…" : held.text;
            } else {
                return held;
            }
        },
        value);
}

std::string quotedText(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? '"' + *text + '"' : displayText({}, value);
}

} // namespace sandtable
