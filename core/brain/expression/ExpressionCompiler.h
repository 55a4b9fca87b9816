#pragma once

#include "brain/blackboard/Texts.h"
#include "brain/expression/Expression.h"
#include "brain/expression/Syntax.h"

namespace sandtable {

struct TypedExpression {
    Expression code;
    ValueType type;
};

/// Whether a value of type `given` can stand where `wanted` is needed.
bool fits(const ValueType& given, const ValueType& wanted);
/// As designers know it: "int", "list of vector".
std::string nameOf(const ValueType& type);

/// Those that are called by name, rather than written as operators.
std::vector<std::string> functionNames();
/// Whether a call of this name could reach a data layer: the language keeps a few for itself.
bool isLayerName(std::string_view name);

/// Checks the types of parsed expressions, and compiles them.
class ExpressionCompiler {
public:
    ExpressionCompiler(const KeyTable& keys, Texts& texts) : m_keys(keys), m_texts(texts) {}

    /// Throws an ExpressionFault. `expected` only decides what a string or an empty list is: the
    /// result may be of another type.
    TypedExpression compile(const Term& term, const ValueType& expected = {});
    Expression constant(const Value& literal);

    /// Those in all that it has compiled.
    const std::vector<const Key*>& keysRead() const { return m_keysRead; }

private:
    TypedExpression compileLiteral(const Term& term, const ValueType& expected);
    TypedExpression compileKey(const Term& term);
    TypedExpression compileCall(const Term& term);
    TypedExpression compileLayer(const Term& term, const LayerSymbol& layer);
    TypedExpression compileList(const Term& term, const ValueType& expected);
    TypedExpression compileListFunction(const Term& term);
    TypedExpression compileEquality(const Term& term);
    TypedExpression compileIf(const Term& term, const ValueType& expected);
    /// Appends the arguments from `first` on to `into`, and gives the one type that they all fit.
    ValueType compileAlike(const Term& term, std::size_t first, ValueType expected,
                           Expression& into);

    const KeyTable& m_keys;
    Texts& m_texts;
    std::vector<const Key*> m_keysRead;
};

} // namespace sandtable
