#pragma once

#include "brain/blackboard/Storage.h"

namespace sandtable {

class Tick;

/// One form of an operator or a function.
struct Function {
    static constexpr std::size_t mostArguments = 3;

    std::string_view name;
    std::vector<FieldType> parameters;
    FieldType result;
    Operand (*apply)(const Operand* arguments);
    /// In place of `apply`, for a function that asks about actors.
    Operand (*ask)(const Operand* arguments, const Tick& tick) = nullptr;
};

/// Those whose types are fixed: comparing for equality, `if` and lists are the compiler's. A name's
/// forms come in the order in which they are tried: those for ints first.
const std::vector<Function>& expressionFunctions();

} // namespace sandtable
