#include "project/files/ProjectText.h"

#include "base/Format.h"
#include "base/JsonText.h"
#include "project/Objects.h"
#include "project/files/DocumentJson.h"

namespace sandtable {
namespace {

template <class Document>
std::string textOf(const Document& document) {
    Json file = Json::object({{"format", currentFormat()}});
    writeDocument(document, file);
    return toText(file);
}

} // namespace

Result<void> readProjectFile(Project& project, const std::string& path, std::string_view bytes) {
    const std::size_t slash = path.find('/');
    const std::size_t nameStart = slash == std::string::npos ? 0 : slash + 1;
    const Id id(path.substr(nameStart, path.rfind('.') - nameStart));
    const std::string_view folder = std::string_view(path).substr(0, slash);
    const auto problem = visitJson(bytes, path, [&](Json& json) {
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
        } else {
            migrate(json, "project");
            project.settings = Cow(readSettings(json, id));
            project.fileName = path;
        }
    });
    return problem ? failure(*problem) : Result<void>();
}

ProjectText writeProject(const Project& project, const Project* unchangedSince) {
    ProjectText files;
    if (unchangedSince == nullptr || project.settings != unchangedSince->settings) {
        files[project.fileName] = textOf(*project.settings);
    }
    const auto addDocuments = [&](ObjectKind kind, auto member) {
        for (const auto& [id, document] : project.*member) {
            const auto* old =
                unchangedSince != nullptr ? findIn(unchangedSince->*member, id) : nullptr;
            if (old == nullptr || *old != document) {
                files[fileOf(project, {kind, id})] = textOf(*document);
            }
        }
    };
    addDocuments(ObjectKind::Archetype, &Project::archetypes);
    addDocuments(ObjectKind::Level, &Project::levels);
    addDocuments(ObjectKind::Graph, &Project::graphs);
    addDocuments(ObjectKind::Mesh, &Project::meshes);
    return files;
}

} // namespace sandtable
