#pragma once

#include "brain/blackboard/KeyTable.h"
#include "brain/expression/Functions.h"

namespace sandtable {

/// Whether one key lies between two constants, both included.
struct RangeCheck {
    KeyRef key;
    double low = 0.0;
    double high = 0.0;
};

/// A checked and compiled expression. Working it out cannot fail, allocates nothing, and gives only
/// finite numbers.
struct Expression {
    enum class Form : std::uint8_t {
        Constant,
        Key,
        Fact,
        /// Reads the layer at `key.offset`, at its first argument, which is of the type `key.type`.
        /// The other arguments are an enum's options, and `constant` is for an unpainted cell.
        Layer,
        /// Reads the component field at `key.offset` of the actor that is its argument. `constant`
        /// is for one that lacks the component.
        Field,
        Call,
        Equal,
        If,
        List,
        Count,
        Item, ///< `constant` is what it gives for an index out of range.
        IndexOf
    };

    Form form = Form::Constant;
    Operand constant{};
    KeyRef key;
    const Function* function = nullptr;
    const Fact* fact = nullptr;
    std::vector<Expression> arguments;

    /// For anything but a list.
    Operand evaluate(const Tick& tick) const;
    /// For a list.
    std::size_t count(const Tick& tick) const;
    Operand item(const Tick& tick, std::size_t index) const;

    /// Checks that all pass exactly when this is true, if it has such a form. Most conditions do,
    /// and these are several times quicker to test.
    std::optional<std::vector<RangeCheck>> asRangeChecks() const;
};

/// A change to a key, worked out when it is made.
struct Assignment {
    KeyRef key;
    KeyWrite::Operation operation = KeyWrite::Operation::Set;
    Expression value;

    /// False if a list had no room for an item, or did not hold it.
    bool apply(Tick& tick) const;
};

} // namespace sandtable
