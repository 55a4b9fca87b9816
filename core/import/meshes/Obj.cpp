#include "base/Limits.h"
#include "import/meshes/Scene.h"
#include "import/sources/SourceText.h"
#include "import/sources/TextLines.h"

#include <fmt/format.h>

#include <span>

namespace sandtable {
namespace {

/// Assimp passes over what it cannot read, and names no line. So this checks each, and writes out
/// the geometry in its plainest form.
class ObjCleaner {
public:
    ObjCleaner(Draft& draft, std::string_view bytes)
        : m_draft(draft), m_lines(SourceText(bytes, draft.file()).text(), toUtf8(draft.file())) {}

    std::string clean() {
        while (m_lines.next()) {
            m_draft.stopIfCancelled();
            const std::vector<std::string> words = statement();
            const std::string keyword = words.empty() ? "" : lowerCase(words.front());
            if (keyword == "v") {
                addVertex(words);
            } else if (keyword == "f") {
                addFace(words);
            } else if (keyword == "mtllib") {
                m_draft.warn(
                    place(), "import.look",
                    "Materials and textures are left out: a level's mesh is only its shape.");
            } else if (std::ranges::count(harmless, keyword) == 0) {
                m_draft.warn(place(), "import.unknown",
                             fmt::format("The statement {} is left out.", quotedWord(keyword)));
            }
        }
        if (m_triangles == 0) {
            m_draft.place().refuse("import.empty", "The file has no faces.");
        }
        if (m_highest.first > m_vertices) {
            m_highest.second.refuse("import.index",
                                    fmt::format("The face has vertex {}, but the file has {}.",
                                                m_highest.first, m_vertices));
        }
        return m_vertexText + m_faceText;
    }

private:
    static constexpr std::array<std::string_view, 8> harmless{"",  "vt", "vn", "vp",
                                                              "g", "o",  "s",  "usemtl"};

    SourcePlace place() const {
        const Problem here = m_lines.problem({}, {});
        return {here.file, here.line, here.column};
    }

    /// A backslash continues it on the next line.
    std::vector<std::string> statement() {
        std::vector<std::string> words;
        do {
            for (std::string_view word : m_lines.words()) {
                if (word.starts_with('#')) {
                    return words;
                }
                word.remove_suffix(word.ends_with('\\') ? 1 : 0);
                words.insert(words.end(), word.empty() ? 0 : 1, std::string(word));
            }
        } while (m_lines.line().ends_with('\\') && m_lines.next());
        return words;
    }

    void addVertex(const std::vector<std::string>& words) {
        if (words.size() < 4) {
            place().refuse("import.number", "A vertex should have three numbers.");
        }
        m_vertexText += 'v';
        for (const std::string& word : std::span(words).subspan(1, 3)) {
            const std::optional<double> number = decimalIn(word);
            if (!number) {
                place().refuse(
                    "import.number",
                    fmt::format("A vertex has {}, which is not a number.", quotedWord(word)));
            }
            fmt::format_to(std::back_inserter(m_vertexText), " {}", *number);
        }
        m_vertexText += '\n';
        ++m_vertices;
    }

    void addFace(const std::vector<std::string>& words) {
        constexpr std::size_t mostCorners = 4096;
        if (words.size() < 4 || words.size() > mostCorners + 1) {
            place().refuse("import.index",
                           fmt::format("A face should have from 3 to {} corners, but has {}.",
                                       mostCorners, words.size() - 1));
        }
        m_triangles += static_cast<double>(words.size() - 3);
        if (m_triangles > limits::meshTriangles) {
            requireRoomForTriangles(m_triangles, place());
        }
        m_faceText += 'f';
        for (const std::string_view word : std::span(words).subspan(1)) {
            // A negative one counts back from the latest vertex.
            std::int64_t index = numberIn<std::int32_t>(word.substr(0, word.find('/'))).value_or(0);
            index += index < 0 ? m_vertices + 1 : 0;
            if (index < 1) {
                place().refuse(
                    "import.index",
                    fmt::format("A face has the corner {}, which is no vertex.", quotedWord(word)));
            }
            if (index > std::max(m_vertices, m_highest.first)) {
                m_highest = {index, place()};
            }
            fmt::format_to(std::back_inserter(m_faceText), " {}", index);
        }
        m_faceText += '\n';
    }

    Draft& m_draft;
    TextLines m_lines;
    std::string m_vertexText;
    std::string m_faceText;
    std::int64_t m_vertices = 0;
    double m_triangles = 0;
    std::pair<std::int64_t, SourcePlace> m_highest; ///< Of those used before they were defined.
};

} // namespace

Scene readObj(Draft& draft, std::string_view bytes) {
    Scene scene =
        readWithAssimp(draft, "mesh.obj", {{"mesh.obj", ObjCleaner(draft, bytes).clean()}});
    scene.hasObjects = false;
    return scene;
}

} // namespace sandtable
