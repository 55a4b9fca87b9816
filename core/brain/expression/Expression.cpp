#include "brain/expression/Expression.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "brain/Tick.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

Operand operandOf(const Value& value) {
    return std::visit(
        []<class T>(const T& held) {
            if constexpr (std::is_arithmetic_v<T>) {
                return Operand(static_cast<double>(held), 0.0, 0.0);
            } else if constexpr (std::is_same_v<T, Vec3>) {
                return held;
            } else {
                return Operand(0.0);
            }
        },
        value);
}

/// Holds a result to its type's range, so that no runtime has to agree on infinities and the like.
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

[[noreturn]] void failAsUnknown(const Term& term, const std::string& what,
                                const std::vector<std::string>& known) {
    const std::string nearest = nearestWord(term.name, known);
    throw ExpressionFault{
        "expression.unknown_" + what, term.column,
        fmt::format("there is no {} \"{}\"{}", what, term.name,
                    nearest.empty() ? "" : fmt::format(", but there is \"{}\"", nearest))};
}

std::string listOfTypes(const std::vector<FieldType>& types) {
    std::vector<std::string_view> names(types.size());
    std::ranges::transform(types, names.begin(), nameOfKeyType);
    return fmt::format("({})", fmt::join(names, ", "));
}

} // namespace

tl::expected<Expression, ExpressionFault> Expression::compile(std::string_view text,
                                                              const KeyTable& keys) {
    const auto term = parseExpression(text);
    if (!term) {
        return tl::make_unexpected(term.error());
    }
    try {
        Expression expression;
        expression.m_type = expression.append(*term, keys);
        return expression;
    } catch (const ExpressionFault& fault) {
        return tl::make_unexpected(fault);
    }
}

FieldType Expression::append(const Term& term, const KeyTable& keys) {
    if (term.kind == Term::Kind::Call) {
        return appendCall(term, keys);
    }
    if (term.kind == Term::Kind::Key) {
        const KeyRef* key = keys.find(term.name);
        if (key == nullptr) {
            failAsUnknown(term, "key", keys.names());
        }
        m_steps.emplace_back(*key);
        return key->type;
    }
    m_steps.emplace_back(operandOf(term.literal));
    if (std::holds_alternative<bool>(term.literal)) {
        return FieldType::Bool;
    }
    return std::holds_alternative<double>(term.literal) ? FieldType::Float : FieldType::Int;
}

FieldType Expression::appendCall(const Term& term, const KeyTable& keys) {
    std::vector<FieldType> types;
    types.reserve(term.arguments.size());
    for (const Term& argument : term.arguments) {
        types.push_back(append(argument, keys));
    }
    std::vector<std::string> forms;
    for (const Function& function : expressionFunctions()) {
        if (function.name != term.name) {
            continue;
        }
        if (std::ranges::equal(types, function.parameters, fits)) {
            m_steps.emplace_back(&function);
            return function.result;
        }
        forms.push_back(listOfTypes(function.parameters));
    }
    if (forms.empty()) {
        std::vector<std::string> names;
        for (const Function& function : expressionFunctions()) {
            names.emplace_back(function.name);
        }
        failAsUnknown(term, "function", names);
    }
    throw ExpressionFault{"expression.type", term.column,
                          fmt::format("\"{}\" takes {}, not {}", term.name,
                                      fmt::join(forms, " or "), listOfTypes(types))};
}

Operand Expression::evaluate(const Tick& tick) const {
    // While a call's last argument is worked out, the earlier ones wait, at each level of nesting.
    std::array<Operand, limits::expressionDepth * Function::mostArguments> stack;
    Operand* top = stack.data();
    for (const Step& step : m_steps) {
        if (const auto* function = std::get_if<const Function*>(&step)) {
            top -= (*function)->parameters.size();
            *top = settled((*function)->apply(top), (*function)->result);
        } else if (const auto* key = std::get_if<KeyRef>(&step)) {
            *top = operandOf(tick.readKey(*key));
        } else {
            *top = std::get<Operand>(step);
        }
        ++top;
    }
    return stack.front();
}

} // namespace sandtable
