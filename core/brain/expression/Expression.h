#pragma once

#include "brain/Keys.h"
#include "brain/expression/Functions.h"
#include "brain/expression/Syntax.h"

namespace sandtable {

class Tick;

/// Whether a value of type `given` can stand where `wanted` is needed.
inline bool fits(FieldType given, FieldType wanted) {
    return given == wanted || (given == FieldType::Int && wanted == FieldType::Float);
}

/// A checked and compiled expression. Working it out cannot fail, allocates nothing, and gives only
/// finite numbers.
class Expression {
public:
    static tl::expected<Expression, ExpressionFault> compile(std::string_view text,
                                                             const KeyTable& keys);

    FieldType type() const { return m_type; }
    Operand evaluate(const Tick& tick) const;

private:
    /// Pushes a constant or a key, or applies a function to the top of the stack.
    using Step = std::variant<Operand, KeyRef, const Function*>;

    FieldType append(const Term& term, const KeyTable& keys);
    FieldType appendCall(const Term& term, const KeyTable& keys);

    std::vector<Step> m_steps;
    FieldType m_type = FieldType::Bool;
};

} // namespace sandtable
