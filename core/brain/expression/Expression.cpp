#include "brain/expression/Expression.h"

#include "base/Limits.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

using Form = Expression::Form;

Operand callFunction(const Expression& call, const Tick& tick) {
    std::array<Operand, Function::mostArguments> values;
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
        values[index] = call.arguments[index].evaluate(tick);
    }
    const Function& function = *call.function;
    return settled(function.ask != nullptr ? function.ask(values.data(), tick)
                                           : function.apply(values.data()),
                   function.result);
}

Operand readLayer(const Expression& layer, const Tick& tick) {
    const Operand where = layer.arguments.front().evaluate(tick);
    const std::optional<Vec3> place =
        layer.key.type == FieldType::Actor ? tick.locate(where) : where;
    const std::optional<double> painted =
        place ? tick.owner().paintedValue(layer.key.offset, *place) : std::nullopt;
    if (!painted) {
        return layer.constant;
    }
    if (layer.arguments.size() == 1) {
        return settled(scalar(*painted), FieldType::Float);
    }
    const bool isOption =
        *painted >= 0 && *painted + 1 < static_cast<double>(layer.arguments.size());
    return isOption ? layer.arguments[static_cast<std::size_t>(*painted) + 1].constant
                    : layer.constant;
}

Operand readField(const Expression& field, const Tick& tick) {
    const std::optional<ActorIndex> actor = tick.living(field.arguments.front().evaluate(tick));
    return (actor ? tick.owner().fieldValue(*actor, tick.actor(), field.key.offset) : std::nullopt)
        .value_or(field.constant);
}

const Expression& chosenBranch(const Expression& choice, const Tick& tick) {
    return choice.arguments[choice.arguments[0].evaluate(tick).x != 0 ? 1 : 2];
}

/// The list with every `if` around it decided.
const Expression& chosenList(const Expression& list, const Tick& tick) {
    const Expression* chosen = &list;
    while (chosen->form == Form::If) {
        chosen = &chosenBranch(*chosen, tick);
    }
    return *chosen;
}

double indexIn(const Expression& list, const Operand& wanted, const Tick& tick) {
    for (std::size_t index = 0; index < list.count(tick); ++index) {
        if (list.item(tick, index) == wanted) {
            return static_cast<double>(index);
        }
    }
    return -1;
}

std::optional<RangeCheck> asComparison(const Expression& test) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Expression& left = test.arguments.front();
    const std::string_view sign = test.form == Form::Equal ? "==" : test.function->name;
    if (left.form != Form::Key || left.key.type == FieldType::Vector) {
        return std::nullopt;
    }
    if (sign == "not") {
        return RangeCheck{left.key, 0, 0};
    }
    if (test.arguments.back().form != Form::Constant) {
        return std::nullopt;
    }
    const double bound = test.arguments.back().constant.x;
    if (sign == "<" || sign == "<=") {
        return RangeCheck{left.key, -infinity,
                          sign == "<" ? std::nextafter(bound, -infinity) : bound};
    }
    if (sign == ">" || sign == ">=") {
        return RangeCheck{left.key, sign == ">" ? std::nextafter(bound, infinity) : bound,
                          infinity};
    }
    return sign == "==" ? std::optional(RangeCheck{left.key, bound, bound}) : std::nullopt;
}

bool appendRangeChecks(const Expression& test, std::vector<RangeCheck>& checks) {
    if (test.form == Form::Call && test.function->name == "and") {
        return appendRangeChecks(test.arguments[0], checks) &&
               appendRangeChecks(test.arguments[1], checks);
    }
    std::optional<RangeCheck> check;
    if (test.form == Form::Key) {
        check = {test.key, 1, 1};
    } else if (test.form == Form::Call || test.form == Form::Equal) {
        check = asComparison(test);
    }
    if (check) {
        checks.push_back(*check);
    }
    return check.has_value();
}

} // namespace

Operand Expression::evaluate(const Tick& tick) const {
    switch (form) {
    case Form::Key:
        return key.load(tick.block(key.scope));
    case Form::Fact:
        return fact->read(tick);
    case Form::Layer:
        return readLayer(*this, tick);
    case Form::Field:
        return readField(*this, tick);
    case Form::Call:
        return callFunction(*this, tick);
    case Form::Equal:
        return truthOf(arguments[0].evaluate(tick) == arguments[1].evaluate(tick));
    case Form::If:
        return chosenBranch(*this, tick).evaluate(tick);
    case Form::Count:
        return scalar(static_cast<double>(arguments[0].count(tick)));
    case Form::Item: {
        const Expression& list = chosenList(arguments[0], tick);
        const double index = arguments[1].evaluate(tick).x;
        const bool inRange = index >= 0 && index < static_cast<double>(list.count(tick));
        return inRange ? list.item(tick, static_cast<std::size_t>(index)) : constant;
    }
    case Form::IndexOf:
        return scalar(indexIn(chosenList(arguments[0], tick), arguments[1].evaluate(tick), tick));
    default:
        return constant;
    }
}

std::size_t Expression::count(const Tick& tick) const {
    const Expression& list = chosenList(*this, tick);
    return list.form == Form::Key ? list.key.count(tick.block(list.key.scope))
                                  : list.arguments.size();
}

Operand Expression::item(const Tick& tick, std::size_t index) const {
    const Expression& list = chosenList(*this, tick);
    return list.form == Form::Key ? list.key.load(tick.block(list.key.scope), index)
                                  : list.arguments[index].evaluate(tick);
}

std::optional<std::vector<RangeCheck>> Expression::asRangeChecks() const {
    std::vector<RangeCheck> checks;
    return appendRangeChecks(*this, checks) ? std::optional(checks) : std::nullopt;
}

bool Assignment::apply(Tick& tick) const {
    if (key.capacity == 0 || operation != KeyWrite::Operation::Set) {
        return tick.write({key, operation, value.evaluate(tick)});
    }
    // All are read before any is written, since they may come from the list itself.
    std::array<Operand, limits::listItems> items;
    const std::size_t count = std::min<std::size_t>(value.count(tick), key.capacity);
    for (std::size_t index = 0; index < count; ++index) {
        items[index] = value.item(tick, index);
    }
    tick.write({key, KeyWrite::Operation::Clear});
    for (const Operand& item : std::span(items).first(count)) {
        tick.write({key, KeyWrite::Operation::Add, item});
    }
    return true;
}

} // namespace sandtable
