#include "import/sources/SourcePaths.h"

#include "base/Text.h"
#include "import/sources/Words.h"

#include <algorithm>
#include <span>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> partsOf(std::string_view path) {
    std::vector<std::string> parts;
    while (!path.empty()) {
        const std::size_t end = std::min(path.find_first_of("/\\"), path.size());
        if (end > 0) {
            parts.emplace_back(path.substr(0, end));
        }
        path.remove_prefix(std::min(end + 1, path.size()));
    }
    return parts;
}

/// Of several that are alike, the first in order of name.
std::optional<FilePath> entryLike(const FilePath& folder, const std::string& name) {
    std::error_code error;
    if (FilePath exact = folder / pathFromUtf8(name); fs::exists(exact, error)) {
        return exact;
    }
    const std::string wanted = foldedName(name);
    std::optional<FilePath> found;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (foldedName(toUtf8(entry->path().filename())) == wanted &&
            (!found || entry->path() < *found)) {
            found = entry->path();
        }
    }
    return found;
}

std::optional<FilePath> follow(FilePath path, std::span<const std::string> parts) {
    for (const std::string& part : parts) {
        const std::optional<FilePath> next = entryLike(path, part);
        if (!next) {
            return std::nullopt;
        }
        path = *next;
    }
    std::error_code error;
    return fs::is_regular_file(path, error) ? std::optional(plainPath(path)) : std::nullopt;
}

} // namespace

std::optional<FilePath> findSourceFile(std::string_view reference, const FilePath& folder) {
    constexpr std::size_t longest = 4096;
    if (reference.size() > longest || reference.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    reference = trimmed(reference);
    const std::vector<std::string> parts = partsOf(reference);
    // Two slashes name another computer, which a file should not make us call.
    if (const FilePath whole = pathFromUtf8(reference);
        whole.is_absolute() && reference.find_first_not_of("/\\") < 2) {
        if (std::error_code error; fs::is_regular_file(whole, error)) {
            return plainPath(whole);
        }
    }
    for (std::size_t first = 0; first < parts.size(); ++first) {
        if (auto found = follow(folder.empty() ? "." : folder, std::span(parts).subspan(first))) {
            return found;
        }
    }
    return std::nullopt;
}

FilePath plainPath(const FilePath& path) {
    std::error_code error;
    const FilePath absolute = fs::absolute(path, error);
    const FilePath plain = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : plain;
}

std::string extensionOf(const FilePath& file) {
    const std::string dotted = lowerCase(toUtf8(file.extension()));
    return dotted.substr(dotted.empty() ? 0 : 1);
}

std::string titleOf(const FilePath& file) {
    return toValidUtf8(toUtf8(file.stem()));
}

} // namespace sandtable
