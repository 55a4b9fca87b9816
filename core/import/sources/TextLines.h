#pragma once

#include "import/sources/ImportError.h"

#include <string_view>
#include <vector>

namespace sandtable {

/// A plain text file, line by line, whatever its encoding and line endings. A no-break space
/// is white space like any other.
class TextLines {
public:
    TextLines(std::string_view bytes, std::string file);

    /// Moves to the next line that is not blank. False at the end.
    bool next();
    /// Without the white space at its ends.
    std::string_view line() const { return m_line; }
    std::vector<std::string_view> words() const;

    /// The start of the present line.
    SourcePlace place() const;
    /// About the present line, at `part` of it if that is given.
    Problem problem(std::string code, std::string message, std::string_view part = {}) const;
    /// `what` names the number in an error: "The width".
    Result<int> wholeNumber(std::string_view word, std::string_view what, int min, int max) const;

private:
    std::string m_text;
    std::string m_file;
    std::size_t m_start = 0; ///< Of the present line.
    std::size_t m_rest = 0;
    std::string_view m_line;
    int m_number = 0;
};

} // namespace sandtable
