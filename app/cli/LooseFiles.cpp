#include "app/cli/LooseFiles.h"

#include "base/JsonText.h"
#include "bundle/Descriptors.h"
#include "project/Objects.h"
#include "project/files/ProjectFolder.h"
#include "project/files/ProjectText.h"
#include "project/files/Spelling.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

std::optional<ObjectKind> kindByContent(const Json& json) {
    const auto has = [&](std::string_view key) { return json.find(key) != nullptr; };
    if (has("rows") || has("vertices")) {
        return has("rows") ? ObjectKind::Level : ObjectKind::Mesh;
    }
    if (has("tracks") || has("joints")) {
        return has("tracks") ? ObjectKind::Clip : ObjectKind::Skeleton;
    }
    if (has("level") || has("assertions")) {
        return ObjectKind::Scenario;
    }
    if (has("nodes") || has("components")) {
        return has("nodes") ? ObjectKind::Graph : ObjectKind::Archetype;
    }
    // A graph has keys too.
    const bool hasTable = std::ranges::any_of(tableKinds(), [&](const TableKind& table) {
        return table.kind != ObjectKind::Key && has(table.jsonKey);
    });
    const bool hasSetting =
        std::ranges::any_of(projectDescriptor().fields, has, &FieldDescriptor::id);
    return hasTable || hasSetting || has("custom_nodes") ? std::optional(ObjectKind::Project)
                                                         : std::nullopt;
}

std::string pathForKind(ObjectKind kind, const std::string& realPath) {
    const std::string stem = realPath.empty() ? "untitled" : toUtf8(pathFromUtf8(realPath).stem());
    return kind == ObjectKind::Project ? stem + std::string(projectExtension)
                                       : fmt::format("{}/{}.json", folderOf(kind), stem);
}

/// The folder of the project that has this file among its documents.
std::optional<FilePath> projectAround(const FilePath& file) {
    for (FilePath folder = file.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        const bool isDocumentFolder = std::ranges::any_of(
            documentKinds, [&](ObjectKind kind) { return folder.filename() == folderOf(kind); });
        if (isDocumentFolder && holdsProject(folder.parent_path())) {
            return folder.parent_path();
        }
    }
    return std::nullopt;
}

/// The settings, archetypes and graphs, as far as they can be read. Git may be changing the folder,
/// so this only looks.
Project readNamesOf(const FilePath& folder) {
    std::vector<std::string> paths = listProjectFiles(folder).value_or(std::vector<std::string>());
    std::erase_if(paths, [](const std::string& path) {
        return !path.starts_with(folderOf(ObjectKind::Archetype)) &&
               !path.starts_with(folderOf(ObjectKind::Graph));
    });
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (hasExtension(entry->path(), projectExtension)) {
            paths.push_back(toUtf8(entry->path().filename()));
        }
    }
    Project project;
    for (const std::string& path : paths) {
        readProjectFile(project, path, readFile(folder / pathFromUtf8(path)).value_or(""));
    }
    return project;
}

struct LooseTexts {
    std::vector<std::string> texts;
    std::optional<ObjectKind> kind;
};

Result<LooseTexts> readLooseTexts(const std::vector<std::string>& files) {
    LooseTexts read;
    for (const std::string& file : files) {
        Result<std::string> text = file == "/dev/null" ? "" : readFile(pathFromUtf8(file));
        const auto kind = text.and_then([&](const std::string& bytes) {
            return bytes.empty() ? Result<std::optional<ObjectKind>>()
                                 : readJson(bytes, file, kindByContent);
        });
        if (!kind) {
            return failure(kind.error());
        }
        const std::optional<ObjectKind> own = *kind;
        if (own && read.kind && own != read.kind) {
            return failure({.code = "document.other_kind",
                            .message = fmt::format("This holds a {}, but another version a {}.",
                                                   nameOf(*own), nameOf(*read.kind)),
                            .file = file});
        }
        read.kind = own ? own : read.kind;
        read.texts.push_back(std::move(*text));
    }
    return read;
}

} // namespace

Result<LooseVersions> readLooseVersions(const std::vector<std::string>& files,
                                        const std::string& realPath) {
    const Result<LooseTexts> read = readLooseTexts(files);
    if (!read) {
        return failure(read.error());
    }
    const std::optional<ObjectKind> kind = read->kind;
    const ObjectKind likeliest = hasExtension(pathFromUtf8(realPath), projectExtension)
                                     ? ObjectKind::Project
                                     : ObjectKind::Graph;
    LooseVersions versions{pathForKind(kind.value_or(likeliest), realPath), {}};
    Project around;
    std::error_code error;
    const FilePath place = fs::absolute(pathFromUtf8(realPath), error).lexically_normal();
    if (const auto folder = projectAround(place); folder && place.extension() == ".json") {
        around = readNamesOf(*folder);
        const std::string own = toUtf8(place.lexically_relative(*folder));
        const bool agrees = !kind || own.starts_with(folderOf(*kind));
        versions.file = agrees ? own : versions.file;
    }
    takeProjectFile(around, Project(), versions.file);
    for (std::size_t index = 0; index < files.size(); ++index) {
        Project& project = versions.projects.emplace_back(around);
        if (read->texts[index].empty()) {
            continue;
        }
        if (auto parsed = readProjectFile(project, versions.file, read->texts[index]); !parsed) {
            parsed.error().file = files[index];
            return failure(parsed.error());
        }
    }
    return versions;
}

} // namespace sandtable
