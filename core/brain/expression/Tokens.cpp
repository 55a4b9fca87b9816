#include "brain/expression/Tokens.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace sandtable {
namespace {

constexpr std::string_view noBreakSpace = "\xc2\xa0";

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Bytes past ASCII count, so that a key can be named in any language.
bool continuesWord(std::string_view rest) {
    const char letter = rest.front();
    return (static_cast<unsigned char>(letter) >= 0x80 && !rest.starts_with(noBreakSpace)) ||
           letter == '_' || isDigit(letter) || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

/// Takes in any letters that follow, so that "2x" is one bad number.
std::size_t numberLength(std::string_view rest) {
    std::size_t length = 1;
    for (; length < rest.size(); ++length) {
        const bool signsExponent = (rest[length] == '-' || rest[length] == '+') &&
                                   (rest[length - 1] == 'e' || rest[length - 1] == 'E');
        if (!continuesWord(rest.substr(length)) && rest[length] != '.' && !signsExponent) {
            break;
        }
    }
    return length;
}

Token tokenAt(std::string_view rest, int column) {
    if (isDigit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && isDigit(rest[1]))) {
        return {Token::Kind::Number, rest.substr(0, numberLength(rest)), column};
    }
    if (rest[0] == '"' || rest[0] == '\'') {
        const std::size_t close = std::min(rest.find(rest[0], 1), rest.size());
        return {Token::Kind::Text, rest.substr(0, close + 1), column};
    }
    std::size_t length = 0;
    while (length < rest.size() && continuesWord(rest.substr(length))) {
        ++length;
    }
    if (length > 0) {
        return {Token::Kind::Word, rest.substr(0, length), column};
    }
    constexpr std::array<std::string_view, 11> pairs{"<=", ">=", "==", "!=", "&&",        "||",
                                                     "+=", "-=", "*=", "/=", noBreakSpace};
    return {Token::Kind::Symbol, rest.substr(0, 1 + std::ranges::count(pairs, rest.substr(0, 2))),
            column};
}

std::string withMentionsRenamed(std::string_view text, const std::vector<KeyMention>& mentions,
                                std::string_view old, std::string_view name) {
    std::string renamed(text);
    for (const KeyMention& mention : std::views::reverse(mentions)) {
        if (mention.name == old) {
            renamed.replace(mention.name.data() - text.data(), old.size(), name);
        }
    }
    return renamed;
}

} // namespace

std::vector<Token> tokenise(std::string_view text) {
    std::vector<Token> tokens;
    int column = 1;
    while (!text.empty()) {
        const Token token = tokenAt(text, column);
        if (token.text != noBreakSpace &&
            token.text.find_first_not_of(" \t\r\n") != std::string_view::npos) {
            tokens.push_back(token);
        }
        column += static_cast<int>(std::ranges::count_if(
            token.text, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; }));
        text.remove_prefix(token.text.size());
    }
    tokens.push_back({Token::Kind::End, text, column});
    return tokens;
}

bool isKeyName(std::string_view name) {
    constexpr std::array<std::string_view, 5> reserved{"true", "false", "and", "or", "not"};
    const Token first = tokenise(name).front();
    return first.kind == Token::Kind::Word && first.text == name &&
           std::ranges::count(reserved, name) == 0;
}

std::vector<KeyMention> keysNamedIn(std::string_view text) {
    const std::vector<Token> tokens = tokenise(text);
    std::vector<KeyMention> mentions;
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
        const std::string_view next = tokens[index + 1].text;
        const bool isPart = index > 0 && tokens[index - 1].text == ".";
        if (isKeyName(tokens[index].text) && !isPart && next != "(") {
            mentions.push_back(
                {tokens[index].text, index == 0 && (next == "=" || next == "+=" || next == "-=")});
        }
    }
    return mentions;
}

std::vector<KeyMention> callsNamedIn(std::string_view text) {
    const std::vector<Token> tokens = tokenise(text);
    std::vector<KeyMention> mentions;
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
        if (isKeyName(tokens[index].text) && tokens[index + 1].text == "(") {
            mentions.push_back({tokens[index].text, false});
        }
    }
    return mentions;
}

std::string withKeyRenamed(std::string_view text, std::string_view old, std::string_view name) {
    return withMentionsRenamed(text, keysNamedIn(text), old, name);
}

std::string withCallRenamed(std::string_view text, std::string_view old, std::string_view name) {
    return withMentionsRenamed(text, callsNamedIn(text), old, name);
}

std::string withTextReplaced(std::string_view text, std::string_view old,
                             std::string_view replacement) {
    const std::vector<Token> tokens = tokenise(text);
    const char quote = replacement.find('"') == std::string_view::npos ? '"' : '\'';
    std::string changed(text);
    for (const Token& token : std::views::reverse(tokens)) {
        if (token.kind == Token::Kind::Text && token.text.size() == old.size() + 2 &&
            token.text.substr(1, old.size()) == old) {
            changed.replace(token.text.data() - text.data(), token.text.size(),
                            quote + std::string(replacement) + quote);
        }
    }
    return changed;
}

} // namespace sandtable
