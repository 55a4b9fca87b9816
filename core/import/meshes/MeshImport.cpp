#include "import/meshes/MeshImport.h"

#include "base/CommonFields.h"
#include "import/levels/Ground.h"
#include "import/meshes/MeshJoining.h"
#include "import/meshes/SceneObjects.h"
#include "import/motion/CharacterImport.h"
#include "import/sources/SourcePaths.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Our own export names it by its id.
Id materialNamed(Draft& draft, const std::string& name) {
    return draft.project().settings->materials.contains(Id(name))
               ? Id(name)
               : draft.use(ObjectKind::Material, name, {{"blocks_sight", true}});
}

} // namespace

void importScene(Draft& draft, const Scene& scene) {
    const bool isCharacter =
        !scene.joints.empty() || (scene.meshes.empty() && !scene.clips.empty());
    const SourceSpace space =
        SourceSpace{isCharacter ? unitOfCharacter(scene) : scene.metresPerUnit, scene.isZUp}.asked(
            draft);
    FieldDescriptor use = choiceField(
        "as", "Bring in as",
        "A level that stands on it, or only a mesh for levels, bodies and appearances to use.",
        {"level", "mesh"});
    if (isCharacter || !scene.clips.empty()) {
        use.choices.emplace_back("character");
        use.help += " A character keeps its skeleton and its clips.";
        use.defaultValue = isCharacter ? "character" : "level";
    }
    const Value chosen = draft.ask(use);
    if (chosen == Value("character")) {
        importCharacter(draft, scene, space);
        return;
    }
    if (use.choices.size() > 2) {
        draft.warn(draft.place(), "import.look", "Skeletons and animations are left out.",
                   "Bring it in as a character.");
    }
    const bool makesLevel = chosen == Value("level");
    SceneObjects objects = sortNodes(draft, scene, space);
    if (objects.solids.empty() && (!makesLevel || objects.things.empty())) {
        draft.place().refuse("import.empty", "The file has no triangles.");
    }
    const std::string title = titleOf(draft.file());
    Table placed;
    for (const auto& [material, nodes] : objects.solids) {
        const std::string name = material.empty() ? title : fmt::format("{} {}", title, material);
        const Id mesh = draft.addDocument(ObjectKind::Mesh, {draft.file(), material}, name).id;
        MeshDocument document = meshOf(draft, scene, nodes, space);
        document.name = draft.made().meshes.at(mesh)->name;
        draft.made().meshes.at(mesh) = Cow(std::move(document));
        if (makesLevel) {
            placed[stableId("mesh " + material)] = {
                name,
                draft.fit(placedMeshDescriptor(),
                          {{"mesh", mesh},
                           {"material", material.empty() ? Id() : materialNamed(draft, material)}},
                          draft.place())};
        }
    }
    if (!makesLevel) {
        if (!objects.things.empty()) {
            draft.warn(draft.place(), "import.look",
                       "The file's actors, markers, routes and volumes are left out, since no "
                       "level is made.");
        }
        return;
    }
    const ObjectRef level = draft.addDocument(ObjectKind::Level, {draft.file()}, title);
    sizeLevel(draft, level, 1, 1, draft.place()).meshes = Cow(std::move(placed));
    placeThings(draft, {{level.id, std::move(objects.things)}});
}

} // namespace sandtable
