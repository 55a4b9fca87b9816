#include "base/Limits.h"
#include "import/meshes/Mtl.h"
#include "import/sources/SourceText.h"
#include "import/sources/TextLines.h"
#include "import/sources/Words.h"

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
            } else if (keyword == "vt") {
                addUv(words);
            } else if (keyword == "usemtl") {
                useMaterial(restOf(words));
            } else if (keyword == "mtllib") {
                addLibraries(words);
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
        return "mtllib mesh.mtl\n" + m_vertexText + m_uvText + m_faceText;
    }

    /// For the copy, which knows them by number.
    std::string materialsText() const {
        std::string text = "# Only their names.\n";
        for (std::size_t number = 0; number < m_used.size(); ++number) {
            text += fmt::format("newmtl {}\n", number);
        }
        return text;
    }

    void finish(Scene& scene) const {
        std::vector<SceneLook> looks(m_used.size());
        for (const auto& [name, number] : m_used) {
            const SceneLook* known = findIn(m_library, name);
            looks[number] = known != nullptr ? *known : SceneLook{name};
            // An OBJ may come with no materials at all.
            if (known == nullptr && !name.empty() && !m_library.empty()) {
                m_draft.warn(m_draft.place(), "import.look",
                             fmt::format("The material {} is in none of the materials' files, so "
                                         "its faces are plain.",
                                         quotedWord(name)));
            }
        }
        replaceLooks(scene, looks);
        for (SceneMesh& mesh : scene.meshes) {
            mesh.uvs.resize(m_usesUvs ? mesh.uvs.size() : 0);
        }
        scene.hasObjects = false;
    }

private:
    static constexpr std::array<std::string_view, 6> harmless{"", "vn", "vp", "g", "o", "s"};

    static std::string restOf(const std::vector<std::string>& words) {
        return fmt::format("{}", fmt::join(std::span(words).subspan(1), " "));
    }

    /// Several may be named, or one with spaces in its name.
    void addLibraries(const std::vector<std::string>& words) {
        const bool areSeveral = words.size() > 2 && lowerCase(words[1]).ends_with(".mtl");
        for (const std::string& file : areSeveral ? std::vector(words.begin() + 1, words.end())
                                                  : std::vector{restOf(words)}) {
            if (m_libraries.insert(file).second) {
                m_library.merge(readMtl(m_draft, file, place()));
            }
        }
    }

    void useMaterial(const std::string& name) {
        const std::size_t number = m_used.try_emplace(name, m_used.size()).first->second;
        m_faceText += fmt::format("usemtl {}\n", number);
    }

    void addUv(const std::vector<std::string>& words) {
        const auto part = [&](std::size_t index) {
            const std::optional<double> number =
                index < words.size() ? decimalIn(words[index]) : 0.0;
            if (!number) {
                m_draft.warn(place(), "import.number",
                             "A texture coordinate is not a number, so it is 0 here.");
            }
            return number.value_or(0);
        };
        fmt::format_to(std::back_inserter(m_uvText), "vt {} {}\n", part(1), part(2));
        ++m_uvs;
    }

    /// In the copy, where the first stands for none: Assimp wants one for all corners or for none.
    std::int64_t uvOf(std::string_view corner) {
        const std::size_t slash = corner.find('/');
        const std::string_view rest =
            slash == std::string_view::npos ? "" : corner.substr(slash + 1);
        const std::int64_t given =
            numberIn<std::int32_t>(rest.substr(0, rest.find('/'))).value_or(0);
        const std::int64_t index = given < 0 ? given + m_uvs + 1 : given;
        if (index >= 1 && index <= m_uvs) {
            m_usesUvs = true;
            return index + 1;
        }
        if (given != 0 && m_uvs > 0) {
            m_draft.warn(place(), "import.index",
                         "A face has a texture coordinate that no line before it gives.");
        }
        return 1;
    }

    SourcePlace place() const { return m_lines.place(); }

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
            fmt::format_to(std::back_inserter(m_faceText), " {}/{}", index, uvOf(word));
        }
        m_faceText += '\n';
    }

    Draft& m_draft;
    TextLines m_lines;
    std::string m_vertexText;
    std::string m_uvText = "vt 0 0\n";
    // Assimp would give the first material also to the faces before it.
    std::string m_faceText = "usemtl 0\n";
    std::map<std::string, std::size_t> m_used{{"", 0}};
    std::set<std::string> m_libraries;
    std::map<std::string, SceneLook> m_library;
    std::int64_t m_uvs = 0;
    bool m_usesUvs = false;
    std::int64_t m_vertices = 0;
    double m_triangles = 0;
    std::pair<std::int64_t, SourcePlace> m_highest; ///< Of those used before they were defined.
};

} // namespace

Scene readObj(Draft& draft, std::string_view bytes) {
    ObjCleaner cleaner(draft, bytes);
    std::map<std::string, std::string> files;
    files["mesh.obj"] = cleaner.clean();
    files["mesh.mtl"] = cleaner.materialsText();
    Scene scene = readWithAssimp(draft, "mesh.obj", files);
    cleaner.finish(scene);
    return scene;
}

} // namespace sandtable
