#include "import/sources/TextLines.h"

#include "base/Text.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

// The last is the mark that DOS put at the end of a file.
constexpr std::string_view whiteSpace = " \t\r\n\f\v\x1a";

/// Text that was pasted from a web page has no-break spaces. Each gives way to as many bytes, so
/// that columns stay.
std::string withPlainSpaces(std::string text) {
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    for (std::size_t at = text.find(noBreakSpace); at != std::string::npos;
         at = text.find(noBreakSpace, at)) {
        text.replace(at, noBreakSpace.size(), noBreakSpace.size(), ' ');
    }
    return text;
}

} // namespace

TextLines::TextLines(std::string_view bytes, std::string file)
    : m_text(withPlainSpaces(decodeText(bytes))), m_file(std::move(file)) {}

bool TextLines::next() {
    const std::string_view text = m_text;
    while (m_rest < text.size()) {
        m_start = m_rest;
        const std::size_t end = std::min(text.find_first_of("\r\n", m_start), text.size());
        m_rest = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        ++m_number;
        m_line = text.substr(m_start, end - m_start);
        m_line = m_line.substr(0, m_line.find_last_not_of(whiteSpace) + 1);
        m_line.remove_prefix(std::min(m_line.find_first_not_of(whiteSpace), m_line.size()));
        if (!m_line.empty()) {
            return true;
        }
    }
    m_line = {};
    return false;
}

std::vector<std::string_view> TextLines::words() const {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < m_line.size();) {
        const std::size_t end = m_line.find_first_of(whiteSpace, start);
        words.push_back(m_line.substr(start, end - start));
        start = m_line.find_first_not_of(whiteSpace, end);
    }
    return words;
}

SourcePlace TextLines::place() const {
    return {m_file, std::max(m_number, 1), 1};
}

Problem TextLines::problem(std::string code, std::string message, std::string_view part) const {
    return {.code = std::move(code),
            .message = std::move(message),
            .file = m_file,
            .line = std::max(m_number, 1),
            .column =
                part.empty() ? 1 : static_cast<int>(part.data() - m_text.data() - m_start) + 1};
}

Result<int> TextLines::wholeNumber(std::string_view word, std::string_view what, int min,
                                   int max) const {
    const std::optional<double> number = numberIn<double>(word);
    if (number && *number >= min && *number <= max && *number == std::floor(*number)) {
        return static_cast<int>(*number);
    }
    return failure(problem("import.number",
                           fmt::format("{} should be a whole number from {} to {}, but is {}.",
                                       what, min, max, quotedWord(word)),
                           word));
}

} // namespace sandtable
