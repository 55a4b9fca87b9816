#include "import/trees/Script.h"

#include "base/Limits.h"
#include "brain/expression/Tokens.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

struct ScriptOperator {
    std::string_view theirs;
    std::string_view ours;
    int strength;
};

constexpr int comparing = 3;
constexpr std::array<ScriptOperator, 12> scriptOperators{{{"||", "or", 1},
                                                          {"&&", "and", 2},
                                                          {"==", "==", comparing},
                                                          {"!=", "!=", comparing},
                                                          {"<", "<", comparing},
                                                          {"<=", "<=", comparing},
                                                          {">", ">", comparing},
                                                          {">=", ">=", comparing},
                                                          {"+", "+", 4},
                                                          {"-", "-", 4},
                                                          {"*", "*", 5},
                                                          {"/", "/", 5}}};

struct Untranslatable : std::exception {};

Value numberValue(std::string_view text) {
    std::int32_t hexadecimal = 0;
    const char* end = text.data() + text.size();
    if (text.size() > 2 && lowerCase(text.substr(0, 2)) == "0x") {
        const auto [stopped, error] = std::from_chars(&text[2], end, hexadecimal, 16);
        return error == std::errc() && stopped == end ? hexadecimal : throw Untranslatable();
    }
    if (const std::optional<std::int32_t> whole = numberIn<std::int32_t>(text)) {
        return *whole;
    }
    const std::optional<double> number = numberIn<double>(text);
    return number ? *number : throw Untranslatable();
}

class ScriptParser {
public:
    explicit ScriptParser(std::string_view text) : m_tokens(tokenise(text)) {}

    std::vector<Term> parseAll() {
        std::vector<Term> statements;
        while (next().kind != Token::Kind::End) {
            statements.push_back(statement());
            if (!take(";") && next().kind != Token::Kind::End) {
                throw Untranslatable();
            }
        }
        return statements.empty() ? throw Untranslatable() : statements;
    }

private:
    const Token& next(std::size_t ahead = 0) const {
        return m_tokens[std::min(m_place + ahead, m_tokens.size() - 1)];
    }

    bool take(std::string_view symbol) {
        const bool isThere = next().kind == Token::Kind::Symbol && next().text == symbol;
        m_place += isThere ? 1 : 0;
        return isThere;
    }

    void require(std::string_view symbol) {
        if (!take(symbol)) {
            throw Untranslatable();
        }
    }

    /// With room for what is put round it later.
    static Term call(std::string_view name, std::vector<Term> arguments) {
        Term term = callTerm(std::string(name), std::move(arguments));
        return term.height < limits::expressionDepth / 2 ? term : throw Untranslatable();
    }

    Term statement() {
        Term left = choice();
        if (left.kind != Term::Kind::Key) {
            return left;
        }
        m_place += next().text == ":" && next(1).text == "=" ? 1 : 0;
        if (take("=")) {
            return call("=", {left, choice()});
        }
        if (take("+=")) {
            return call("+=", {left, choice()});
        }
        for (const std::string_view symbol : {"-=", "*=", "/="}) {
            if (take(symbol)) {
                return call("=", {left, call(symbol.substr(0, 1), {left, choice()})});
            }
        }
        return left;
    }

    Term choice() {
        if (++m_depth > limits::expressionDepth) {
            throw Untranslatable();
        }
        Term term = operation(1);
        if (take("?")) {
            Term yes = choice();
            require(":");
            term = call("if", {std::move(term), std::move(yes), choice()});
        }
        --m_depth;
        return term;
    }

    Term operation(int least) {
        Term left = operand();
        // a < b < c compares each with the next.
        std::optional<Term> compared;
        for (;;) {
            const auto* found =
                std::ranges::find(scriptOperators, next().text, &ScriptOperator::theirs);
            if (next().kind != Token::Kind::Symbol || found == scriptOperators.end() ||
                found->strength < least) {
                return left;
            }
            ++m_place;
            Term right = operation(found->strength + 1);
            left = found->strength == comparing && compared
                       ? call("and", {std::move(left), call(found->ours, {*compared, right})})
                       : call(found->ours, {std::move(left), right});
            compared =
                found->strength == comparing ? std::optional(std::move(right)) : std::nullopt;
        }
    }

    Term operand() {
        std::vector<std::string_view> signs;
        for (bool isMinus = take("-"); isMinus || take("!"); isMinus = take("-")) {
            signs.emplace_back(isMinus ? "-" : "not");
        }
        Term term = single();
        for (; !signs.empty(); signs.pop_back()) {
            term = call(signs.back(), {std::move(term)});
        }
        return term;
    }

    Term single() {
        if (take("(")) {
            Term inner = choice();
            require(")");
            return inner;
        }
        const std::string scope = take("@") ? "@" : "";
        const Token token = next();
        ++m_place;
        if (token.kind == Token::Kind::Word && (token.text == "true" || token.text == "false")) {
            return {.literal = token.text == "true"};
        }
        if (token.kind == Token::Kind::Word) {
            return {.kind = Term::Kind::Key, .name = scope + std::string(token.text)};
        }
        if (token.kind == Token::Kind::Number && scope.empty()) {
            return {.literal = numberValue(token.text)};
        }
        if (token.kind == Token::Kind::Text && token.text.size() > 1 &&
            token.text.front() == token.text.back() && scope.empty()) {
            return {.literal = std::string(token.text.substr(1, token.text.size() - 2))};
        }
        throw Untranslatable();
    }

    std::vector<Token> m_tokens;
    std::size_t m_place = 0;
    std::size_t m_depth = 0;
};

} // namespace

Term callTerm(std::string name, std::vector<Term> arguments) {
    Term term{.kind = Term::Kind::Call, .name = std::move(name), .arguments = std::move(arguments)};
    for (const Term& argument : term.arguments) {
        term.height = std::max(term.height, argument.height + 1);
    }
    return term;
}

Term negated(const Term& condition) {
    return condition.kind == Term::Kind::Call && condition.name == "not"
               ? condition.arguments.front()
               : callTerm("not", {condition});
}

std::optional<std::vector<Term>> parseScript(std::string_view text) {
    try {
        return ScriptParser(text).parseAll();
    } catch (const Untranslatable&) {
        return std::nullopt;
    }
}

std::optional<std::string>
writeScript(const Term& term, const std::function<std::string(const std::string&)>& nameOf) {
    if (term.kind == Term::Kind::Key) {
        return nameOf(term.name);
    }
    if (term.kind == Term::Kind::Literal) {
        const auto* text = std::get_if<std::string>(&term.literal);
        return text != nullptr && text->find('\'') == std::string::npos ? '\'' + *text + '\''
                                                                        : textOf(term);
    }
    std::vector<std::string> parts;
    for (const Term& argument : term.arguments) {
        const std::optional<std::string> part = writeScript(argument, nameOf);
        if (!part) {
            return std::nullopt;
        }
        // Its versions differ in what binds tighter.
        parts.push_back(argument.arguments.size() > 1 ? '(' + *part + ')' : *part);
    }
    if (term.name == "if" && parts.size() == 3) {
        return fmt::format("{} ? {} : {}", parts[0], parts[1], parts[2]);
    }
    if (parts.size() == 1 && (term.name == "not" || term.name == "-")) {
        return fmt::format("{}{}", term.name == "not" ? "!" : "-",
                           term.arguments[0].arguments.size() == 1 ? '(' + parts[0] + ')'
                                                                   : parts[0]);
    }
    const auto* known = std::ranges::find(scriptOperators, term.name, &ScriptOperator::ours);
    return known != scriptOperators.end() && parts.size() == 2
               ? std::optional(fmt::format("{} {} {}", parts[0], known->theirs, parts[1]))
               : std::nullopt;
}

} // namespace sandtable
