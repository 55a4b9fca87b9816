#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"

#include <tl/expected.hpp>

namespace sandtable {

/// A parsed expression. An operator is a call whose name is its symbol.
struct Term {
    enum class Kind : std::uint8_t { Literal, Key, Call };

    Kind kind = Kind::Literal;
    int column = 1;
    Value literal; ///< A bool, an int, a double or a string.
    std::string name;
    std::vector<Term> arguments;
    std::size_t height = 1;
};

struct ExpressionFault {
    std::string code;
    int column = 1;
    std::string cause; ///< A clause, in lower case.
};

inline constexpr const char* equalsSignHint = "\"=\" does not compare; use \"==\"";

/// Whether it is `key = value`, `key += value` or `key -= value`.
inline bool isEffect(const Term& term) {
    return term.kind == Term::Kind::Call &&
           (term.name == "=" || term.name == "+=" || term.name == "-=");
}

/// Also takes an effect.
tl::expected<Term, ExpressionFault> parseExpression(std::string_view text);

/// As a designer would type it.
std::string textOf(const Term& term);

/// The export's form, so that a game needs no parser: ["<", ["key", "health"], ["int", 20]].
Json writeTerm(const Term& term);

} // namespace sandtable
