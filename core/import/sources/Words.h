#pragma once

#include "base/Text.h"

#include <charconv>
#include <optional>
#include <set>

namespace sandtable {

// The numbers and names in a source, whatever its format.

/// Nothing unless all of `word` is a number.
template <class T>
std::optional<T> numberIn(std::string_view word) {
    T number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number)
                                                                    : std::nullopt;
}

/// Nothing unless all of `text`, but for white space around it, is a finite number. It takes a
/// decimal comma for a point, and a plus sign.
std::optional<double> decimalIn(std::string_view text);
std::string_view trimmed(std::string_view text);
/// What is left of a name when case, accents and the Unicode form are ignored, and a no-break
/// space is a plain one.
std::string foldedName(std::string_view name);
/// `name` as one that an expression can hold: "Max speed" is "Max_speed".
std::string keyNameFor(std::string_view name);
/// `stem`, or else "stem 2" and so on: the first that is not in `taken`, which it is added to.
std::string claimName(const std::string& stem, std::set<std::string>& taken);

/// Of UTF-8, in which one may take several bytes.
std::string_view firstCharacters(std::string_view text, std::size_t count);
/// In quotes, and cut short if it is long.
std::string quotedWord(std::string_view word);

} // namespace sandtable
