#include "base/Limits.h"
#include "import/meshes/Scene.h"
#include "import/sources/Bytes.h"
#include "import/sources/SourceText.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

// Assimp believes the sizes that a file declares, and recurses as deep as it nests.

[[noreturn]] void refuseFbxDepth(const SourcePlace& place) {
    place.refuse("limit.fbx_depth",
                 fmt::format("The file is nested deeper than the limit of {}.", limits::xmlDepth));
}

class BinaryFbxChecker {
public:
    BinaryFbxChecker(std::string_view bytes, SourcePlace place)
        : m_bytes(bytes), m_place(std::move(place)),
          m_word(littleEndianAt(bytes, 23, 4) >= 7500 ? 8 : 4) {}

    void check() {
        constexpr std::uint64_t header = 27;
        checkRecords(header, m_bytes.size(), 1);
    }

private:
    /// Each has its end, the number and size of its properties, its name, those, and its children.
    void checkRecords(std::uint64_t at, std::uint64_t limit, std::size_t depth) {
        for (std::uint64_t end = 0; at < limit && (end = littleEndianAt(m_bytes, at, m_word)) != 0;
             at = end) {
            const std::uint64_t name = at + (std::uint64_t{3} * m_word);
            const std::uint64_t properties = name + 1 + littleEndianAt(m_bytes, name, 1);
            const std::uint64_t size = littleEndianAt(m_bytes, name - m_word, m_word);
            if (end > limit || properties > end || size > end - properties) {
                m_place.refuse("import.mesh",
                               fmt::format("The file is damaged or cut short, at byte {}.", at));
            }
            if (depth > limits::xmlDepth) {
                refuseFbxDepth(m_place);
            }
            checkProperties(properties, properties + size);
            checkRecords(properties + size, end, depth + 1);
        }
    }

    void checkProperties(std::uint64_t at, std::uint64_t end) {
        const std::map<char, std::uint64_t> sizes{{'C', 1}, {'Y', 2}, {'I', 4},
                                                  {'F', 4}, {'D', 8}, {'L', 8}};
        while (at < end) {
            const char type = m_bytes[at++];
            if (sizes.contains(type)) {
                at += sizes.at(type);
            } else if (type == 'S' || type == 'R') {
                at += 4 + littleEndianAt(m_bytes, at, 4);
            } else {
                m_unpacked += littleEndianAt(m_bytes, at, 4) * (type == 'd' || type == 'l' ? 8 : 4);
                at += 12 + littleEndianAt(m_bytes, at + 8, 4);
            }
            if (m_unpacked > limits::fileBytes) {
                m_place.refuse(
                    "limit.decompressed",
                    fmt::format("The file decompresses to more than the limit of {} MiB.",
                                limits::fileBytes >> 20U));
            }
        }
    }

    std::string_view m_bytes;
    SourcePlace m_place;
    unsigned m_word;
    std::uint64_t m_unpacked = 0;
};

std::string checkedFbxText(const SourceText& source) {
    const std::string& text = source.text();
    std::size_t depth = 0;
    for (std::size_t at = text.find_first_of("{}*"); at != std::string::npos;
         at = text.find_first_of("{}*", at + 1)) {
        if (text[at] == '*') {
            // The length of an array, which has at least a character for each item.
            const std::string_view digits = std::string_view(text).substr(
                at + 1, text.find_first_not_of("0123456789", at + 1) - at - 1);
            if (decimalIn(digits) > static_cast<double>(text.size())) {
                source.placeAt(at).refuse("import.mesh",
                                          "An array is declared to be longer than the file.");
            }
        } else if (text[at] == '}') {
            depth -= depth > 0 ? 1 : 0;
        } else if (++depth > limits::xmlDepth) {
            refuseFbxDepth(source.placeAt(at));
        }
    }
    return text;
}

} // namespace

Scene readFbx(Draft& draft, std::string bytes) {
    if (bytes.starts_with("Kaydara FBX Binary")) {
        BinaryFbxChecker(bytes, draft.place()).check();
    } else {
        bytes = checkedFbxText(SourceText(bytes, draft.file()));
    }
    std::map<std::string, std::string> files;
    files["mesh.fbx"] = std::move(bytes);
    return readWithAssimp(draft, "mesh.fbx", files);
}

} // namespace sandtable
