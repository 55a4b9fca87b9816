#include "import/draft/ImportHistory.h"

#include "base/JsonText.h"
#include "base/Text.h"
#include "import/sources/ImportError.h"
#include "import/sources/SourcePaths.h"
#include "project/files/ProjectText.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::string_view settingsKey = "settings";

bool isDocumentPath(const std::string& path) {
    return path.ends_with(".json") && std::ranges::any_of(documentKinds, [&](ObjectKind kind) {
               return path.starts_with(fmt::format("{}/", folderOf(kind)));
           });
}

std::string pathText(const FilePath& file, const FilePath& from) {
    const FilePath relative = from.empty() ? file : file.lexically_relative(from);
    return toValidUtf8(toUtf8(relative.empty() ? file : relative));
}

Id recordFor(const Project& project, const ImportRequest& request) {
    if (project.imports.contains(request.updates)) {
        return request.updates;
    }
    const FilePath file = plainPath(request.file);
    Id moved;
    for (const auto& [id, record] : project.imports) {
        const FilePath source = sourceOf(*record, request.projectFolder);
        if (source == file) {
            return id;
        }
        if (std::error_code error; moved.empty() && !std::filesystem::exists(source, error) &&
                                   toUtf8(source.filename()) == pathText(file.filename(), {})) {
            moved = id;
        }
    }
    if (!moved.empty()) {
        return moved;
    }
    const Id plain = Id::fromName(toUtf8(file.filename()));
    Id id = plain;
    for (int number = 2; project.imports.contains(id) ||
                         project.isUnreadable(fmt::format("{}/{}.json", importsFolder, id.text()));
         ++number) {
        id = Id(fmt::format("{}-{}", plain.text(), number));
    }
    return id;
}

/// A record may have been edited, and its ids become the names of files.
bool isSafeId(const std::string& id) {
    return !id.empty() && id.front() != '.' &&
           id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") == std::string::npos;
}

void addIds(const ImportRecord& record, const FilePath& source, bool withDeclarations,
            SourceIds& ids) {
    for (const auto& [key, id] : record.ids.asObject()) {
        const std::size_t first = key.find('|');
        const std::size_t second = key.find('|', first + 1);
        if (second == std::string::npos || !isSafeId(id.asString())) {
            continue;
        }
        const std::string file = key.substr(first + 1, second - first - 1);
        SourceKey known{.name = key.substr(second + 1)};
        if (!file.empty()) {
            known.file =
                file == "." ? source : plainPath(source.parent_path() / pathFromUtf8(file));
        }
        if (withDeclarations || !file.empty()) {
            ids[{referredKind({.refersTo = key.substr(0, first)}), known}] = id.asId();
        }
    }
}

bool readSnapshot(const Id& record, const Json& document, const std::string& path, Project& into) {
    if (!document.is<Json::Object>()) {
        return false;
    }
    Json copy = document;
    try {
        readProjectJson(into, path, copy);
    } catch (const JsonError& error) {
        SourcePlace{fmt::format("{}/{}.json", importsFolder, record.text())}.refuse(
            error.code, fmt::format("Its copy of {} is damaged: a value {}.", path, error.what()),
            "Delete this file, to import the source as a new one.");
    }
    return true;
}

/// Triangles, joints and keys are never edited here, and are large, so no copy is kept.
Json snapshotOf(const Project& made, const std::string& path) {
    if (std::ranges::any_of(std::array{ObjectKind::Mesh, ObjectKind::Skeleton, ObjectKind::Clip},
                            [&](ObjectKind kind) {
                                return path.starts_with(fmt::format("{}/", folderOf(kind)));
                            })) {
        return true;
    }
    // By way of text, to be just what a save and a load would give.
    return valueOrRefuse(readJson(writeProjectFile(made, path).value_or(""), path,
                                  [](Json& json) { return std::move(json); }));
}

} // namespace

FilePath sourceOf(const ImportRecord& record, const FilePath& projectFolder) {
    return plainPath(projectFolder / pathFromUtf8(record.source));
}

ImportHistory ImportHistory::of(const Project& project, const ImportRequest& request) {
    ImportHistory history{.record = recordFor(project, request),
                          .previous = {.fileName = project.fileName}};
    for (const auto& [id, record] : project.imports) {
        if (id != history.record) {
            addIds(*record, sourceOf(*record, request.projectFolder), false, history.ids);
        }
    }
    const ImportRecord* own = findDocument(project.imports, history.record);
    if (own == nullptr) {
        return history;
    }
    addIds(*own, plainPath(request.file), true, history.ids);
    for (const auto& [option, text] : own->options.asObject()) {
        history.options[option] = text.asString();
    }
    for (const auto& [key, document] : own->files.asObject()) {
        const std::string path = key == settingsKey ? project.fileName : key;
        if (key == settingsKey || isDocumentPath(key)) {
            readSnapshot(history.record, document, path, history.previous);
        }
        if (isDocumentPath(key)) {
            history.previousFiles.push_back(key);
        }
    }
    return history;
}

bool recallFile(const Project& project, const std::string& path, Project& snapshot) {
    return std::ranges::any_of(project.imports, [&](const auto& record) {
        const Json* document = record.second->files.find(path);
        return document != nullptr && readSnapshot(record.first, *document, path, snapshot);
    });
}

void recordImport(Project& project, const ImportRequest& request, const Id& record,
                  const ImportOptions& options, const SourceIds& ids, const Project& made) {
    const FilePath source = plainPath(request.file);
    ImportRecord stored{.source = pathText(source, request.projectFolder.empty()
                                                       ? FilePath()
                                                       : plainPath(request.projectFolder))};
    if (const ImportRecord* old = findDocument(project.imports, record)) {
        stored.unknown = old->unknown;
    }
    for (const auto& [option, text] : options) {
        stored.options.add(option, text);
    }
    for (const auto& [what, id] : ids) {
        const auto& [kind, key] = what;
        std::string file = key.file.empty() ? "" : pathText(key.file, source.parent_path());
        stored.ids.add(
            fmt::format("{}|{}|{}", nameOf(kind), key.file == source ? "." : file, key.name), id);
    }
    stored.files.add(std::string(settingsKey), snapshotOf(made, made.fileName));
    const std::vector<std::string> paths = documentFiles(made);
    for (const std::string& path : paths) {
        if (isDocumentPath(path)) {
            stored.files.add(path, snapshotOf(made, path));
        }
    }
    for (auto& [id, other] : project.imports) {
        const auto isTaken = [&](const Json::Member& file) {
            return std::ranges::binary_search(paths, file.first);
        };
        if (std::ranges::any_of(other->files.asObject(), isTaken)) {
            std::erase_if(std::get<Json::Object>(other.edit().files.storage()), isTaken);
        }
    }
    project.imports.insert_or_assign(record, Cow(std::move(stored)));
}

std::vector<std::string> documentFiles(const Project& project) {
    return differingFiles({.settings = project.settings}, project);
}

} // namespace sandtable
