#include "base/Text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

namespace sandtable {
namespace {

constexpr char32_t replacementCharacter = 0xfffd;

bool isSurrogate(char32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

void appendUtf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> leads{0x00, 0xc0, 0xe0, 0xf0};
    unsigned following = 0;
    for (const char32_t threshold : {0x80U, 0x800U, 0x10000U}) {
        following += code >= threshold ? 1 : 0;
    }
    text += static_cast<char>(leads[following] | (code >> (6 * following)));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3fU));
    }
}

/// The length of the character that `text` starts with; 0 if it is malformed.
std::size_t characterLength(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = 2U + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
    if (lead < 0xc0 || lead > 0xf4 || text.size() < length) {
        return 0;
    }
    char32_t code = lead & (0x7fU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        const auto byte = static_cast<std::uint8_t>(letter);
        if ((byte & 0xc0U) != 0x80) {
            return 0;
        }
        code = (code << 6U) | (byte & 0x3fU);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    return code < least[length - 2] || code > 0x10ffff || isSurrogate(code) ? 0 : length;
}

std::string fromUtf16(std::string_view bytes, std::size_t highByte) {
    const auto unit = [&](std::size_t at) {
        return (char32_t{static_cast<std::uint8_t>(bytes[at + highByte])} << 8U) |
               static_cast<std::uint8_t>(bytes[at + 1 - highByte]);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
        }
        appendUtf8(text, isSurrogate(code) ? replacementCharacter : code);
    }
    return text;
}

char lowerLetter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Insertions, deletions and replacements of bytes, with ASCII's two cases counting as one.
std::size_t editDistance(std::string_view one, std::string_view other) {
    std::vector<std::size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : one) {
        std::size_t diagonal = row[0]++;
        for (std::size_t index = 1; index < row.size(); ++index) {
            const std::size_t replaced =
                diagonal + (lowerLetter(letter) == lowerLetter(other[index - 1]) ? 0 : 1);
            diagonal =
                std::exchange(row[index], std::min({replaced, row[index] + 1, row[index - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string lowerCase(std::string_view word) {
    std::string lower(word);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& known) {
    constexpr std::size_t longestCompared = 64;
    std::string nearest;
    std::size_t least = (std::min(word.size(), longestCompared) / 3) + 2;
    for (const std::string& candidate : known) {
        const std::size_t distance =
            editDistance(word.substr(0, longestCompared),
                         std::string_view(candidate).substr(0, longestCompared));
        if (distance < std::min(least, word.size())) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string toValidUtf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        const std::size_t length = characterLength(text);
        if (length == 0) {
            appendUtf8(valid, replacementCharacter);
        }
        valid += text.substr(0, length);
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return valid;
}

std::string decodeText(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) {
        return fromUtf16(bytes.substr(2), 1);
    }
    if (bytes.starts_with("\xfe\xff")) {
        return fromUtf16(bytes.substr(2), 0);
    }
    return std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

std::string suggestionFor(std::string_view word, const std::vector<std::string>& known) {
    const std::string nearest = nearestWord(word, known);
    return nearest.empty() ? "" : ", but there is \"" + nearest + '"';
}

} // namespace sandtable
