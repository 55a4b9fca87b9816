#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

/// Replaces each byte that is not part of a UTF-8 character with U+FFFD. File names and arguments
/// can hold such bytes, and JSON cannot.
std::string toValidUtf8(std::string_view text);

/// A file's text as UTF-8 with no byte order mark. Windows tools save with one, or as UTF-16.
std::string decodeText(std::string_view bytes);

/// Of ASCII alone, so that no locale changes it.
std::string lowerCase(std::string_view word);

/// The known word that `word` is most likely a slip for; empty if none is close.
std::string nearestWord(std::string_view word, const std::vector<std::string>& known);

/// A clause to follow "there is no …": `, but there is "health"`. Empty if no word is close.
std::string suggestionFor(std::string_view word, const std::vector<std::string>& known);

} // namespace sandtable
