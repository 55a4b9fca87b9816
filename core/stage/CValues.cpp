#include "stage/CValues.h"

#include "base/Text.h"

#include <array>

namespace sandtable {
namespace {

/// From ST_BOOL on.
constexpr std::array cTypes{FieldType::Bool,   FieldType::Int,  FieldType::Float,
                            FieldType::Vector, FieldType::Text, FieldType::Actor};

} // namespace

std::int32_t cTypeOf(FieldType type) {
    const auto* found =
        std::ranges::find(cTypes, type == FieldType::Choice ? FieldType::Text : type);
    return static_cast<std::int32_t>(found - cTypes.begin()) + ST_BOOL;
}

FieldType fieldTypeOf(std::int32_t cType) {
    return cTypes.at(cType - ST_BOOL);
}

st_value toC(const Operand& value, FieldType type, const Texts* texts) {
    st_value given{.type = cTypeOf(type)};
    if (given.type == ST_VECTOR) {
        given.vector = toC(value);
    } else if (given.type == ST_STRING) {
        given.text = texts->textOf(value).c_str();
    } else if (given.type == ST_ACTOR) {
        given.actor = handleOf(actorIn(value));
    } else {
        given.number = value.x;
    }
    return given;
}

std::optional<Operand> fromC(const st_value& value, const ValueType& type, Texts* texts) {
    const std::int32_t wanted = cTypeOf(type.element);
    if (type.isList || (value.type != wanted && (value.type != ST_INT || wanted != ST_FLOAT))) {
        return std::nullopt;
    }
    switch (wanted) {
    case ST_STRING: {
        const auto text = value.text != nullptr ? convertTo(type, literalOf(value)) : std::nullopt;
        return text ? std::optional(texts->operandOf(*text)) : std::nullopt;
    }
    case ST_VECTOR:
        return settled(fromC(value.vector), type.element);
    case ST_ACTOR:
        return settled(scalar(value.actor), FieldType::Int);
    case ST_BOOL:
        return truthOf(value.number != 0);
    default:
        return settled(scalar(wanted == ST_INT ? std::trunc(value.number) : value.number),
                       type.element);
    }
}

Value literalOf(const st_value& value) {
    if (value.type == ST_STRING || value.type == ST_ACTOR) {
        return value.type == ST_ACTOR ? Value(Id()) : toValidUtf8(value.text);
    }
    const FieldType type = fieldTypeOf(value.type);
    return Texts().valueOf(fromC(value, {type}, nullptr).value_or(Operand()), type);
}

} // namespace sandtable
