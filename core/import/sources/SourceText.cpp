#include "import/sources/SourceText.h"

#include "base/JsonText.h"
#include "base/Text.h"
#include "brain/expression/Tokens.h"
#include "import/sources/TextLines.h"

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

constexpr std::size_t blockBytes = 1024;

void passLines(std::string_view text, std::size_t from, std::size_t to,
               std::pair<int, std::size_t>& line) {
    for (std::size_t at = from; at < std::min(to, text.size()); ++at) {
        if (text[at] == '\n') {
            line = {line.first + 1, at + 1};
        }
    }
}

std::string fromWestern(std::string_view bytes) {
    // Windows-1252 differs from Latin-1 in these 32.
    constexpr std::u16string_view high =
        u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    std::string wide = "\xff\xfe";
    for (const char letter : bytes) {
        const unsigned byte = static_cast<unsigned char>(letter);
        const unsigned code = byte - 0x80U < high.size() ? high[byte - 0x80U] : byte;
        wide += static_cast<char>(code & 0xffU);
        wide += static_cast<char>(code >> 8U);
    }
    return decodeText(wide);
}

std::string toUnicode(std::string_view bytes) {
    // UTF-16 with no byte order mark: every format here begins with ASCII.
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
        (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0)) {
        return decodeText((bytes[0] == 0 ? "\xfe\xff" : "\xff\xfe") + std::string(bytes));
    }
    std::string text = decodeText(bytes);
    const bool isAscii = std::ranges::all_of(
        text, [](char letter) { return static_cast<unsigned char>(letter) < 0x80; });
    return isAscii || toValidUtf8(text) == text ? text : fromWestern(text);
}

} // namespace

SourceText::SourceText(std::string_view bytes, FilePath file)
    : m_text(toUnicode(bytes)), m_file(std::move(file)) {
    std::pair<int, std::size_t> line{1, 0};
    for (std::size_t start = 0; start <= m_text.size(); start += blockBytes) {
        m_blocks.push_back(line);
        passLines(m_text, start, start + blockBytes, line);
    }
}

char SourceText::firstCharacter() const {
    const std::string_view rest = trimmed(m_text);
    return rest.empty() ? '\0' : rest.front();
}

SourcePlace SourceText::placeAt(std::size_t offset) const {
    offset = std::min(offset, m_text.size());
    auto line = m_blocks[offset / blockBytes];
    passLines(m_text, offset - (offset % blockBytes), offset, line);
    return {toUtf8(m_file), line.first, static_cast<int>(offset - line.second) + 1};
}

void SourceText::readJson(const std::function<void(Json&)>& read) const {
    if (auto problem = visitJson(m_text, toUtf8(m_file), read)) {
        throw ImportError(std::move(*problem));
    }
}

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

} // namespace sandtable
