#include "import/sources/Words.h"

#include "brain/expression/Tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {

std::optional<double> decimalIn(std::string_view text) {
    text = trimmed(text);
    std::string plain(text.substr(text.starts_with('+') ? 1 : 0));
    std::ranges::replace(plain, ',', '.');
    const std::optional<double> number = numberIn<double>(plain);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view white = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(white), text.size()));
    return text.substr(0, text.find_last_not_of(white) + 1);
}

std::string foldedName(std::string_view name) {
    // U+00C0 to U+017F without their accents. A question mark is a letter that has none.
    constexpr std::string_view plain =
        "aaaaaa?ceeeeiiii?nooooo??uuuuy??aaaaaa?ceeeeiiii?nooooo??uuuuy?y"
        "aaaaaaccccccccdd??eeeeeeeeeegggggggghh??iiiiiiiii???jjkk?llllll?"
        "???nnnnnn???oooooo??rrrrrrsssssssstttt??uuuuuuuuuuuuwwyyyzzzzzz?";
    constexpr unsigned firstAccented = 0xc0;
    constexpr unsigned noBreakSpace = 0xa0;
    std::string folded;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const auto lead = static_cast<unsigned char>(name[at]);
        const bool isPair = (lead & 0xe0U) == 0xc0U && at + 1 < name.size();
        const unsigned code =
            isPair ? ((lead & 0x1fU) << 6U) | (static_cast<unsigned char>(name[at + 1]) & 0x3fU)
                   : 0;
        const bool isAccent = code >= 0x300 && code < 0x370;
        if (code - firstAccented < plain.size() && plain[code - firstAccented] != '?') {
            folded += plain[code - firstAccented];
            ++at;
        } else if (code == noBreakSpace) {
            folded += ' ';
            ++at;
        } else if (isAccent) {
            ++at;
        } else {
            folded += name[at];
        }
    }
    return lowerCase(folded);
}

std::string keyNameFor(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::string letter(firstCharacters(name, 1));
        key += isKeyName("a" + letter) ? letter : "_";
        name.remove_prefix(letter.size());
    }
    return isKeyName(key) ? key : "_" + key;
}

std::string claimName(const std::string& stem, std::set<std::string>& taken) {
    std::string name = stem;
    for (int number = 2; !taken.insert(name).second; ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

std::string_view firstCharacters(std::string_view text, std::size_t count) {
    constexpr std::size_t mostBytes = 4;
    const auto continues = [&](std::size_t byte) {
        return byte < text.size() && (static_cast<unsigned char>(text[byte]) & 0xc0U) == 0x80U;
    };
    std::size_t end = 0;
    for (; count > 0; --count) {
        for (const std::size_t start = end++; end - start < mostBytes && continues(end);) {
            ++end;
        }
    }
    return text.substr(0, end);
}

std::string quotedWord(std::string_view word) {
    constexpr std::size_t longest = 24;
    const std::string_view shown = firstCharacters(word, longest);
    return fmt::format("\"{}{}\"", toValidUtf8(shown), shown.size() < word.size() ? "…" : "");
}

} // namespace sandtable
