#include "import/meshes/MeshImport.h"

#include "base/CommonFields.h"
#include "import/levels/Ground.h"
#include "import/meshes/SceneObjects.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/SourceText.h"
#include "import/sources/TextLines.h"

#include <fmt/format.h>
#include <glm/matrix.hpp>

namespace sandtable {
namespace {

/// Files hold floats, so more digits than a float has are noise.
Vec3 withFewDigits(const Vec3& point) {
    Vec3 tidy;
    for (int axis = 0; axis < 3; ++axis) {
        tidy[axis] =
            numberIn<double>(fmt::format("{}", static_cast<float>(roundTo(point[axis], 1e6))))
                .value_or(0);
    }
    return tidy;
}

class MeshJoiner {
public:
    void add(const Triangle& triangle, const SourcePlace& place) {
        TriangleMesh::Face& face = m_faces.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3& point = triangle[corner];
            if (!glm::all(glm::lessThanEqual(glm::abs(point), Vec3(maxCoordinate)))) {
                place.refuse(
                    "limit.coordinate",
                    fmt::format(
                        "A vertex is at ({}, {}, {}), past the limit of {} m from the origin.",
                        point.x, point.y, point.z, maxCoordinate),
                    "If the file is not in metres, set the option scale.");
            }
            const auto [entry, isNew] = m_numbers.try_emplace(
                {point.x, point.y, point.z}, static_cast<std::uint32_t>(m_vertices.size()));
            if (isNew) {
                m_vertices.push_back(withFewDigits(point));
            }
            face[corner] = entry->second;
        }
    }

    MeshPointer finish() {
        return std::make_shared<const TriangleMesh>(std::move(m_vertices), std::move(m_faces));
    }

private:
    std::map<std::array<double, 3>, std::uint32_t> m_numbers;
    std::vector<Vec3> m_vertices;
    std::vector<TriangleMesh::Face> m_faces;
};

/// Empty if nothing is known of it but its name.
Id renderMaterialFor(Draft& draft, const Scene& scene, const SceneLook& look) {
    if (look.values.empty()) {
        return {};
    }
    const std::string title = titleOf(draft.file());
    const std::string name = foldedName(look.name).starts_with(foldedName(title))
                                 ? look.name
                                 : fmt::format("{} {}", title, look.name);
    std::optional<ImportedPicture> texture;
    if (const std::string* bytes = findIn(scene.pictures, look.texture)) {
        texture = draft.addEmbeddedPicture(look.texture, name, *bytes, look.place);
    } else if (!look.texture.empty()) {
        texture = draft.addPicture(look.texture, look.folder, look.place);
    }
    Values values = look.values;
    values["texture"] = texture ? texture->id : Id();
    values["tinted"] = false;
    // Files that have nothing to do with one another call theirs "Material".
    return draft.use(ObjectKind::RenderMaterial, name, values, [](const Fields&) { return false; });
}

using PlacedPart = std::pair<const SceneNode*, const SceneMesh*>;

void addPlacedPart(const Draft& draft, const PlacedPart& part, const SourceSpace& space,
                   MeshJoiner& joiner, MeshFinish& finish) {
    const auto& [node, mesh] = part;
    // A mirror would turn each floor into a ceiling.
    const std::size_t second = glm::determinant(node->toWorld) < 0 ? 2 : 1;
    for (std::size_t face = 0; face < mesh->triangles.size(); ++face) {
        draft.stopIfCancelled();
        const Triangle& own = mesh->triangles[face];
        joiner.add({placeOf(*node, own[0], space), placeOf(*node, own[second], space),
                    placeOf(*node, own[3 - second], space)},
                   node->place);
        const std::array uvs = mesh->uvs.empty() ? std::array<Vec2, 3>() : mesh->uvs[face];
        finish.uvs.push_back({uvs[0], uvs[second], uvs[3 - second]});
    }
    finish.parts.back().triangles += static_cast<std::uint32_t>(mesh->triangles.size());
}

/// With its triangles in order of their materials. It has no name.
MeshDocument meshOf(Draft& draft, const Scene& scene, const std::vector<const SceneNode*>& nodes,
                    const SourceSpace& space) {
    std::map<std::size_t, std::vector<PlacedPart>> byLook;
    double count = 0;
    bool hasUvs = false;
    for (const SceneNode* node : nodes) {
        for (const std::size_t index : node->meshes) {
            const SceneMesh& mesh = scene.meshes[index];
            byLook[mesh.look].emplace_back(node, &mesh);
            hasUvs = hasUvs || !mesh.uvs.empty();
            requireRoomForTriangles(count += static_cast<double>(mesh.triangles.size()),
                                    node->place);
        }
    }
    MeshDocument document;
    MeshJoiner joiner;
    MeshFinish finish;
    std::set<std::string> names;
    for (const auto& [index, parts] : byLook) {
        SceneLook look = scene.looks.at(index);
        const std::string stem = look.name.empty() ? "Other" : look.name;
        look.name = stem;
        for (int number = 2; !names.insert(look.name).second; ++number) {
            look.name = fmt::format("{} {}", stem, number);
        }
        finish.parts.push_back({look.name});
        for (const PlacedPart& part : parts) {
            addPlacedPart(draft, part, space, joiner, finish);
        }
        if (const Id material = renderMaterialFor(draft, scene, look); !material.empty()) {
            document.properties.values[look.name] = material;
        }
    }
    finish.uvs.resize(hasUvs ? finish.uvs.size() : 0);
    if (hasUvs || finish.parts.size() > 1 || !document.properties.values.empty()) {
        document.finish = std::make_shared<const MeshFinish>(std::move(finish));
    }
    document.geometry = joiner.finish();
    return document;
}

/// Our own export names it by its id.
Id materialNamed(Draft& draft, const std::string& name) {
    return draft.project().settings->materials.contains(Id(name))
               ? Id(name)
               : draft.use(ObjectKind::Material, name, {{"blocks_sight", true}});
}

} // namespace

void importScene(Draft& draft, const Scene& scene) {
    const SourceSpace space = SourceSpace{scene.metresPerUnit, scene.isZUp}.asked(draft);
    const bool makesLevel =
        draft.ask(choiceField(
            "as", "Bring in as",
            "A level that stands on it, or only a mesh for levels, bodies and appearances to use.",
            {"level", "mesh"})) == Value("level");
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
