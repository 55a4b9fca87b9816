#include "import/meshes/MeshImport.h"

#include "base/CommonFields.h"
#include "import/levels/Ground.h"
#include "import/meshes/SceneObjects.h"
#include "import/sources/SourcePaths.h"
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

MeshPointer geometryOf(const Draft& draft, const Scene& scene,
                       const std::vector<const SceneNode*>& nodes, const SourceSpace& space) {
    std::vector<std::pair<const SceneNode*, const SceneMesh*>> parts;
    double count = 0;
    for (const SceneNode* node : nodes) {
        for (const std::size_t mesh : node->meshes) {
            parts.emplace_back(node, &scene.meshes[mesh]);
            requireRoomForTriangles(
                count += static_cast<double>(scene.meshes[mesh].triangles.size()), node->place);
        }
    }
    MeshJoiner joiner;
    for (const auto& [node, mesh] : parts) {
        // A mirror would turn each floor into a ceiling.
        const bool isMirrored = glm::determinant(node->toWorld) < 0;
        for (const Triangle& own : mesh->triangles) {
            draft.stopIfCancelled();
            joiner.add({placeOf(*node, own[0], space),
                        placeOf(*node, own[isMirrored ? 2 : 1], space),
                        placeOf(*node, own[isMirrored ? 1 : 2], space)},
                       node->place);
        }
    }
    return joiner.finish();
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
        draft.made().meshes.at(mesh).edit().geometry = geometryOf(draft, scene, nodes, space);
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
