#include "project/files/Spelling.h"

#include "base/Text.h"

namespace sandtable {
namespace {

namespace fs = std::filesystem;

/// `name` if it is there, or else the first that `isSame` takes for it.
template <class IsSame>
std::string entryOf(const FilePath& folder, const std::string& name, const IsSame& isSame) {
    std::error_code error;
    if (fs::exists(folder / pathFromUtf8(name), error)) {
        return name;
    }
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (isSame(entry->path().filename())) {
            return toUtf8(entry->path().filename());
        }
    }
    return name;
}

} // namespace

std::string spellingOnDisk(const FilePath& folder, const std::string& path) {
    std::error_code error;
    if (fs::exists(folder / pathFromUtf8(path), error)) {
        return path;
    }
    const std::size_t slash = std::min(path.find('/'), path.size());
    const std::string top = path.substr(0, slash);
    const FilePath file = pathFromUtf8(
        entryOf(folder, top, [&](const FilePath& name) { return lowerCase(toUtf8(name)) == top; }) +
        path.substr(slash));
    if (file.extension() != ".json") {
        return toUtf8(file);
    }
    const auto isSame = [&](const FilePath& name) {
        return name.stem() == file.stem() && hasExtension(name, ".json");
    };
    return toUtf8(file.parent_path() / pathFromUtf8(entryOf(folder / file.parent_path(),
                                                            toUtf8(file.filename()), isSame)));
}

bool hasExtension(const FilePath& file, std::string_view extension) {
    return lowerCase(toUtf8(file)).ends_with(extension);
}

} // namespace sandtable
