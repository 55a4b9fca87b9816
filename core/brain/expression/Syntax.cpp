#include "brain/expression/Syntax.h"

#include "base/Limits.h"
#include "brain/expression/Tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace sandtable {
namespace {

struct Infix {
    std::string_view spelling;
    std::string_view name;
    int strength;
};

constexpr int notStrength = 3;
constexpr int minusStrength = 7;
constexpr std::array<Infix, 15> infixes{{{"or", "or", 1},
                                         {"||", "or", 1},
                                         {"and", "and", 2},
                                         {"&&", "and", 2},
                                         {"==", "==", 4},
                                         {"!=", "!=", 4},
                                         {"<", "<", 4},
                                         {"<=", "<=", 4},
                                         {">", ">", 4},
                                         {">=", ">=", 4},
                                         {"+", "+", 5},
                                         {"-", "-", 5},
                                         {"*", "*", 6},
                                         {"/", "/", 6},
                                         {"%", "%", 6}}};

class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view text) : m_tokens(tokenise(text)) {}

    Term parseAll() {
        Term term = parse(0, 1);
        if (const Token sign = next();
            term.kind == Term::Kind::Key && (take("=") || take("+=") || take("-="))) {
            term = call(sign.text, sign.column, std::move(term), parse(0, 2));
        }
        if (next().kind != Token::Kind::End) {
            failExpecting("an operator");
        }
        return term;
    }

private:
    /// Takes operators that bind more tightly than `strength`.
    Term parse(int strength, std::size_t depth) {
        requireDepth(depth, next().column);
        Term left = parseOperand(depth);
        while (true) {
            const int column = next().column;
            const auto* infix = std::ranges::find(infixes, next().text, &Infix::spelling);
            if (take(".")) {
                if (next().text != "x" && next().text != "y" && next().text != "z") {
                    failExpecting("x, y or z");
                }
                left =
                    call(fmt::format(".{}", m_tokens[m_position++].text), column, std::move(left));
            } else if (take("[")) {
                left = call("at", column, std::move(left), parse(0, depth + 1));
                requireClosing("]");
            } else if (infix != infixes.end() && infix->strength > strength) {
                ++m_position;
                left =
                    call(infix->name, column, std::move(left), parse(infix->strength, depth + 1));
            } else {
                return left;
            }
        }
    }

    Term parseOperand(std::size_t depth) {
        const Token token = next();
        if (take("not") || take("!")) {
            return call("not", token.column, parse(notStrength, depth + 1));
        }
        if (take("-")) {
            return call("-", token.column, parse(minusStrength, depth + 1));
        }
        if (take("(")) {
            Term inner = parse(0, depth + 1);
            requireClosing(")");
            return inner;
        }
        if (take("[")) {
            return withArguments(call("list", token.column), "]", depth);
        }
        if (token.kind == Token::Kind::Text) {
            ++m_position;
            return {.column = token.column, .literal = textOf(token)};
        }
        if (take("true") || take("false")) {
            return {.column = token.column, .literal = token.text == "true"};
        }
        if (token.kind != Token::Kind::Number && !isKeyName(token.text)) {
            failExpecting("a value");
        }
        ++m_position;
        if (token.kind == Token::Kind::Number) {
            return {.column = token.column, .literal = numberOf(token)};
        }
        if (!take("(")) {
            return {
                .kind = Term::Kind::Key, .column = token.column, .name = std::string(token.text)};
        }
        return withArguments(call(token.text, token.column), ")", depth);
    }

    Term withArguments(Term function, std::string_view closing, std::size_t depth) {
        for (bool more = next().text != closing; more; more = take(",")) {
            addArgument(function, parse(0, depth + 1));
        }
        requireClosing(closing);
        return function;
    }

    static std::string textOf(const Token& token) {
        if (token.text.size() < 2 || token.text.back() != token.text.front()) {
            throw ExpressionFault{"expression.syntax", token.column,
                                  "the text has no closing quote"};
        }
        return std::string(token.text.substr(1, token.text.size() - 2));
    }

    static Value numberOf(const Token& token) {
        const char* begin = token.text.data();
        const char* end = begin + token.text.size();
        const auto readsAs = [&](auto& number) {
            const auto [stopped, error] = std::from_chars(begin, end, number);
            return error == std::errc() && stopped == end;
        };
        if (std::int32_t whole = 0; readsAs(whole)) {
            return whole;
        }
        if (double real = 0; readsAs(real)) {
            return real;
        }
        throw ExpressionFault{"expression.syntax", token.column,
                              fmt::format("\"{}\" is not a number", token.text)};
    }

    template <class... Terms>
    static Term call(std::string_view name, int column, Terms... arguments) {
        Term term{.kind = Term::Kind::Call, .column = column, .name = std::string(name)};
        (addArgument(term, std::move(arguments)), ...);
        return term;
    }

    // A long chain of one operator nests without the parser's going any deeper.
    static void addArgument(Term& function, Term argument) {
        function.height = std::max(function.height, argument.height + 1);
        requireDepth(function.height, function.column);
        function.arguments.push_back(std::move(argument));
    }

    static void requireDepth(std::size_t depth, int column) {
        if (depth > limits::expressionDepth) {
            throw ExpressionFault{
                "limit.expression_depth", column,
                fmt::format("it nests deeper than the limit of {}", limits::expressionDepth)};
        }
    }

    void requireClosing(std::string_view bracket) {
        if (!take(bracket)) {
            failExpecting(fmt::format("\"{}\"", bracket));
        }
    }

    [[noreturn]] void failExpecting(std::string_view wanted) const {
        std::string cause = fmt::format("\"{}\" stands where {} should", next().text, wanted);
        if (next().kind == Token::Kind::End) {
            cause = fmt::format("it ends where {} should follow", wanted);
        } else if (next().text == "=") {
            cause = equalsSignHint;
        }
        throw ExpressionFault{"expression.syntax", next().column, cause};
    }

    const Token& next() const { return m_tokens[m_position]; }

    bool take(std::string_view text) {
        const bool found = next().text == text;
        m_position += found ? 1 : 0;
        return found;
    }

    std::vector<Token> m_tokens;
    std::size_t m_position = 0;
};

std::string literalText(const Value& literal) {
    if (const auto* truth = std::get_if<bool>(&literal)) {
        return *truth ? "true" : "false";
    }
    if (const auto* text = std::get_if<std::string>(&literal);
        text != nullptr && text->find('"') != std::string::npos) {
        return '\'' + *text + '\'';
    }
    const std::string text = quotedText(literal);
    // Or it would read back as an int.
    const bool looksWhole =
        std::holds_alternative<double>(literal) && text.find_first_of(".e") == std::string::npos;
    return looksWhole ? text + ".0" : text;
}

/// How tightly the operator at its top binds.
int strengthOf(const Term& term) {
    constexpr int tightest = minusStrength + 1;
    if (term.kind != Term::Kind::Call) {
        return tightest;
    }
    if (term.arguments.size() == 1 && (term.name == "not" || term.name == "-")) {
        return term.name == "not" ? notStrength : minusStrength;
    }
    const auto* infix = std::ranges::find(infixes, term.name, &Infix::name);
    return infix != infixes.end() ? infix->strength : tightest;
}

} // namespace

std::string textOf(const Term& term) {
    if (term.kind != Term::Kind::Call) {
        return term.kind == Term::Kind::Key ? term.name : literalText(term.literal);
    }
    const int strength = strengthOf(term);
    const auto operand = [&](std::size_t place, int least) {
        const Term& inner = term.arguments[place];
        return strengthOf(inner) < least ? '(' + textOf(inner) + ')' : textOf(inner);
    };
    if (strength == notStrength || strength == minusStrength) {
        return (strength == notStrength ? "not " : "-") + operand(0, strength);
    }
    if (strength < minusStrength) {
        return fmt::format("{} {} {}", operand(0, strength), term.name, operand(1, strength + 1));
    }
    if (term.name.starts_with('.')) {
        return operand(0, strength) + term.name;
    }
    std::vector<std::string> arguments(term.arguments.size());
    std::ranges::transform(term.arguments, arguments.begin(),
                           [](const Term& inner) { return textOf(inner); });
    return term.name == "list" ? fmt::format("[{}]", fmt::join(arguments, ", "))
                               : fmt::format("{}({})", term.name, fmt::join(arguments, ", "));
}

tl::expected<Term, ExpressionFault> parseExpression(std::string_view text) {
    try {
        return ExpressionParser(text).parseAll();
    } catch (const ExpressionFault& fault) {
        return tl::make_unexpected(fault);
    }
}

Json writeTerm(const Term& term) {
    if (term.kind == Term::Kind::Key) {
        return Json::Array{"key", term.name};
    }
    if (term.kind == Term::Kind::Call) {
        Json::Array call{term.name};
        std::ranges::transform(term.arguments, std::back_inserter(call), writeTerm);
        return call;
    }
    if (const auto* truth = std::get_if<bool>(&term.literal)) {
        return Json::Array{"bool", *truth};
    }
    if (const auto* text = std::get_if<std::string>(&term.literal)) {
        return Json::Array{"string", *text};
    }
    const auto* whole = std::get_if<std::int32_t>(&term.literal);
    return whole != nullptr ? Json::Array{"int", *whole}
                            : Json::Array{"float", std::get<double>(term.literal)};
}

} // namespace sandtable
