#include "project/files/ProjectText.h"

#include "base/Format.h"
#include "base/JsonText.h"
#include "project/Objects.h"
#include "project/files/DocumentJson.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

template <class Document>
std::string textOf(const Document& document) {
    Json file = Json::object({{"format", currentFormat()}});
    writeDocument(document, file);
    return toText(file);
}

std::string textOf(const std::string& asset) {
    return asset;
}

/// Gives each folder, what its files have after their id, and the member that holds them.
template <class Visit>
void forEachFolder(const Visit& visit) {
    visit(folderOf(ObjectKind::Archetype), ".json", &Project::archetypes);
    visit(folderOf(ObjectKind::Level), ".json", &Project::levels);
    visit(folderOf(ObjectKind::Graph), ".json", &Project::graphs);
    visit(folderOf(ObjectKind::Mesh), ".json", &Project::meshes);
    visit(folderOf(ObjectKind::Skeleton), ".json", &Project::skeletons);
    visit(folderOf(ObjectKind::Clip), ".json", &Project::clips);
    visit(folderOf(ObjectKind::Scenario), ".json", &Project::scenarios);
    visit(importsFolder, ".json", &Project::imports);
    visit(assetsFolder, "", &Project::assets);
}

/// Gives the member that holds a file, and its id there. False for the settings.
template <class Visit>
bool withPlaceOf(const std::string& path, const Visit& visit) {
    const std::size_t slash = path.find('/');
    forEachFolder([&](std::string_view folder, std::string_view extension, auto member) {
        if (path.substr(0, slash) == folder) {
            visit(member, Id(path.substr(slash + 1, path.size() - slash - 1 - extension.size())));
        }
    });
    return slash != std::string::npos;
}

template <class Document>
bool isSameIn(const Documents<Document>& one, const Documents<Document>& other, const Id& id) {
    const Cow<Document>* first = findIn(one, id);
    const Cow<Document>* second = findIn(other, id);
    return first == nullptr || second == nullptr ? first == second : *first == *second;
}

} // namespace

std::vector<std::string_view> jsonFolders() {
    std::vector folders{importsFolder};
    std::ranges::transform(documentKinds, std::back_inserter(folders), folderOf);
    return folders;
}

bool isAssetFile(std::string_view path) {
    return path.substr(0, path.find('/')) == assetsFolder && kindOfAsset(path);
}

Result<void> readProjectFile(Project& project, const std::string& path, std::string_view bytes) {
    if (isAssetFile(path)) {
        project.assets.insert_or_assign(Id(path.substr(assetsFolder.size() + 1)),
                                        Cow(std::string(bytes)));
        return {};
    }
    const auto problem =
        visitJson(bytes, path, [&](Json& json) { readProjectJson(project, path, json); });
    return problem ? failure(*problem) : Result<void>();
}

void readProjectJson(Project& project, const std::string& path, Json& json) {
    const std::size_t slash = path.find('/');
    const std::size_t nameStart = slash == std::string::npos ? 0 : slash + 1;
    const Id id(path.substr(nameStart, path.rfind('.') - nameStart));
    const std::string_view folder = std::string_view(path).substr(0, slash);
    if (folder == folderOf(ObjectKind::Level)) {
        migrate(json, "level");
        project.levels.insert_or_assign(id, Cow(readLevel(json, id)));
    } else if (folder == folderOf(ObjectKind::Graph)) {
        migrate(json, "graph");
        project.graphs.insert_or_assign(id, Cow(readGraph(json, id)));
    } else if (folder == folderOf(ObjectKind::Archetype)) {
        migrate(json, "archetype");
        project.archetypes.insert_or_assign(id, Cow(readArchetype(json, id)));
    } else if (folder == folderOf(ObjectKind::Mesh)) {
        migrate(json, "mesh");
        project.meshes.insert_or_assign(id, Cow(readMeshDocument(json, id)));
    } else if (folder == folderOf(ObjectKind::Skeleton)) {
        migrate(json, "skeleton");
        project.skeletons.insert_or_assign(id, Cow(readSkeletonDocument(json, id)));
    } else if (folder == folderOf(ObjectKind::Clip)) {
        migrate(json, "clip");
        project.clips.insert_or_assign(id, Cow(readClipDocument(json, id)));
    } else if (folder == folderOf(ObjectKind::Scenario)) {
        migrate(json, "scenario");
        project.scenarios.insert_or_assign(id, Cow(readScenario(json, id)));
    } else if (folder == importsFolder) {
        migrate(json, "import");
        project.imports.insert_or_assign(id, Cow(readImportRecord(json)));
    } else {
        migrate(json, "project");
        project.settings = Cow(readSettings(json, id));
        project.fileName = path;
    }
}

ProjectText writeProject(const Project& project, const Project* unchangedSince) {
    ProjectText files;
    const Project nothing;
    for (const std::string& path :
         differingFiles(unchangedSince != nullptr ? *unchangedSince : nothing, project)) {
        if (auto bytes = writeProjectFile(project, path)) {
            files.emplace(path, std::move(*bytes));
        }
    }
    if (unchangedSince == nullptr && !files.contains(project.fileName)) {
        files.emplace(project.fileName, textOf(*project.settings));
    }
    return files;
}

std::optional<std::string> writeProjectFile(const Project& project, const std::string& path) {
    std::optional<std::string> bytes;
    const bool isInFolder = withPlaceOf(path, [&](auto member, const Id& id) {
        if (const auto* document = findDocument(project.*member, id)) {
            bytes = textOf(*document);
        }
    });
    return isInFolder ? bytes : textOf(*project.settings);
}

std::optional<std::string> nameOfWholeFile(const std::string& path) {
    const std::string name = path.substr(path.find('/') + 1);
    if (path.starts_with(fmt::format("{}/", importsFolder))) {
        return fmt::format("import record \"{}\"", name.substr(0, name.rfind('.')));
    }
    const std::optional<ObjectKind> kind = isAssetFile(path) ? kindOfAsset(path) : std::nullopt;
    return kind ? std::optional(fmt::format("{} \"{}\"", nameOf(*kind), name)) : std::nullopt;
}

bool hasProjectFile(const Project& project, const std::string& path) {
    bool has = true;
    withPlaceOf(path, [&](auto member, const Id& id) { has = (project.*member).contains(id); });
    return has;
}

std::vector<std::string> differingFiles(const Project& before, const Project& after) {
    std::set<std::string> paths;
    if (before.settings != after.settings) {
        paths.insert(after.fileName);
    }
    forEachFolder([&](std::string_view folder, std::string_view extension, auto member) {
        for (const Project* project : {&before, &after}) {
            for (const auto& [id, document] : project->*member) {
                if (!isSameIn(before.*member, after.*member, id)) {
                    paths.insert(fmt::format("{}/{}{}", folder, id.text(), extension));
                }
            }
        }
    });
    return {paths.begin(), paths.end()};
}

bool hasSameFile(const Project& one, const Project& other, const std::string& path) {
    bool isSame = false;
    const bool isInFolder = withPlaceOf(path, [&](auto member, const Id& id) {
        isSame = isSameIn(one.*member, other.*member, id);
    });
    return isInFolder ? isSame : one.settings == other.settings;
}

void takeProjectFile(Project& project, const Project& source, const std::string& path) {
    const bool isInFolder = withPlaceOf(path, [&](auto member, const Id& id) {
        if (const auto* document = findIn(source.*member, id)) {
            (project.*member).insert_or_assign(id, *document);
        } else {
            (project.*member).erase(id);
        }
    });
    if (!isInFolder) {
        project.settings = source.settings;
    }
}

} // namespace sandtable
