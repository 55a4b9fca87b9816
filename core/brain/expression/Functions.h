#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// Any value while an expression is worked out. A bool or a number is in x, and the rest is zero.
/// A double holds every int exactly, so an int needs no converting to be used as a float.
using Operand = Vec3;

/// One form of an operator or a function.
struct Function {
    static constexpr std::size_t mostArguments = 3;

    std::string_view name;
    std::vector<FieldType> parameters;
    FieldType result;
    Operand (*apply)(const Operand* arguments);
};

/// A name's forms come in the order in which they are tried: those for ints first.
const std::vector<Function>& expressionFunctions();

} // namespace sandtable
