#pragma once

#include "base/Files.h"
#include "base/Json.h"
#include "import/sources/ImportError.h"

namespace sandtable {

/// A text file as UTF-8, whether it was saved as that, as UTF-16 or as Windows' Western code page.
class SourceText {
public:
    SourceText(std::string_view bytes, FilePath file);
    static SourceText read(const FilePath& file) { return {valueOrRefuse(readFile(file)), file}; }

    const std::string& text() const { return m_text; }
    const FilePath& file() const { return m_file; }
    /// The first that is not white space, or zero.
    char firstCharacter() const;
    SourcePlace placeAt(std::size_t offset) const;
    SourcePlace placeOf(const Json& value) const { return placeAt(value.offset()); }

    /// Hands its JSON to `read`. A JsonError from that refuses the import, with its place.
    void readJson(const std::function<void(Json&)>& read) const;

private:
    std::string m_text;
    FilePath m_file;
    /// For each block of the text, the line that it starts in and where that line starts.
    std::vector<std::pair<int, std::size_t>> m_blocks;
};

} // namespace sandtable
