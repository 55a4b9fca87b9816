#include "sim/plugins/PluginValues.h"

#include "base/Text.h"

#include <array>

namespace sandtable {
namespace {

/// From ST_BOOL on.
constexpr std::array pluginTypes{FieldType::Bool,   FieldType::Int,  FieldType::Float,
                                 FieldType::Vector, FieldType::Text, FieldType::Actor};

} // namespace

std::int32_t pluginTypeOf(FieldType type) {
    const auto* found =
        std::ranges::find(pluginTypes, type == FieldType::Choice ? FieldType::Text : type);
    return static_cast<std::int32_t>(found - pluginTypes.begin()) + ST_BOOL;
}

FieldType fieldTypeOf(std::int32_t pluginType) {
    return pluginTypes.at(pluginType - ST_BOOL);
}

st_value toPlugin(const Operand& value, FieldType type, const Texts* texts) {
    st_value given{.type = pluginTypeOf(type)};
    if (given.type == ST_VECTOR) {
        given.vector = toPlugin(value);
    } else if (given.type == ST_STRING) {
        given.text = texts->textOf(value).c_str();
    } else if (given.type == ST_ACTOR) {
        given.actor = handleOf(actorIn(value));
    } else {
        given.number = value.x;
    }
    return given;
}

std::optional<Operand> fromPlugin(const st_value& value, const ValueType& type, Texts* texts) {
    const std::int32_t wanted = pluginTypeOf(type.element);
    if (type.isList || (value.type != wanted && (value.type != ST_INT || wanted != ST_FLOAT))) {
        return std::nullopt;
    }
    switch (wanted) {
    case ST_STRING: {
        const auto text = value.text != nullptr ? convertTo(type, literalOf(value)) : std::nullopt;
        return text ? std::optional(texts->operandOf(*text)) : std::nullopt;
    }
    case ST_VECTOR:
        return settled(fromPlugin(value.vector), type.element);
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
    return Texts().valueOf(fromPlugin(value, {type}, nullptr).value_or(Operand()), type);
}

} // namespace sandtable
