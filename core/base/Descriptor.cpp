#include "base/Descriptor.h"

#include <fmt/format.h>

#include <algorithm>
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

} // namespace

const FieldDescriptor* TypeDescriptor::field(std::string_view fieldId) const {
    const auto found = std::ranges::find(fields, fieldId, &FieldDescriptor::id);
    return found == fields.end() ? nullptr : &*found;
}

Fields::Fields(const TypeDescriptor& type) : m_type(&type) {
    m_values.reserve(type.fields.size());
    for (const FieldDescriptor& field : type.fields) {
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
    if (value == Value(Binding()) || (field.required && value == Value(Id()))) {
        return "has not been chosen";
    }
    return std::nullopt;
}

std::optional<Value> convertTo(FieldType type, const Value& value) {
    const auto* whole = std::get_if<std::int32_t>(&value);
    if (whole == nullptr && !std::holds_alternative<double>(value)) {
        const bool fits = (type == FieldType::Bool && std::holds_alternative<bool>(value)) ||
                          (type == FieldType::Vector && std::holds_alternative<Vec3>(value));
        return fits ? std::optional(value) : std::nullopt;
    }
    const double number = whole != nullptr ? *whole : std::get<double>(value);
    if (type == FieldType::Float) {
        return number;
    }
    if (type == FieldType::Int && number == std::floor(number) && number >= INT32_MIN &&
        number <= INT32_MAX) {
        return static_cast<std::int32_t>(number);
    }
    if (number == 0.0) {
        return type == FieldType::Bool ? Value(false) : Value(Vec3(0.0));
    }
    return std::nullopt;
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
                return held.text();
            } else if constexpr (std::is_same_v<T, Binding>) {
                return held.text.empty() ? "…" : held.text;
            } else {
                return held;
            }
        },
        value);
}

} // namespace sandtable
