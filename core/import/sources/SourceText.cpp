#include "import/sources/SourceText.h"

#include "base/JsonText.h"
#include "base/Text.h"
#include "import/sources/Words.h"

#include <algorithm>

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

} // namespace sandtable
