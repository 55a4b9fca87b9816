#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable {

struct Token {
    enum class Kind : std::uint8_t { Number, Word, Text, Symbol, End };

    Kind kind;
    std::string_view text; ///< A part of the expression's text.
    int column;            ///< In characters, from 1.
};

/// Never fails: what it does not know becomes a symbol. The last token is an End.
std::vector<Token> tokenise(std::string_view text);

/// Whether an expression would read `name` as a key.
bool isKeyName(std::string_view name);

struct KeyMention {
    std::string_view name; ///< A part of the expression's text.
    bool isAssigned;       ///< By an effect.
};

/// In order. It works on text that does not parse.
std::vector<KeyMention> keysNamedIn(std::string_view text);

/// Keeps the spacing, and works on text that does not parse.
std::string withKeyRenamed(std::string_view text, std::string_view old, std::string_view name);
/// The same for a string in quotes.
std::string withTextReplaced(std::string_view text, std::string_view old,
                             std::string_view replacement);

// The same for the functions and data layers that it calls.
std::vector<KeyMention> callsNamedIn(std::string_view text);
std::string withCallRenamed(std::string_view text, std::string_view old, std::string_view name);

} // namespace sandtable
