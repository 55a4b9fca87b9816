#include "import/meshes/MeshJoining.h"

#include "import/meshes/SceneObjects.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Words.h"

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
    /// Vertices in one place are joined, unless other joints move them.
    void add(const Triangle& triangle, const std::array<MeshFinish::Skin, 3>& skins,
             const SourcePlace& place) {
        TriangleMesh::Face& face = m_faces.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3& point = triangle[corner];
            requireNearOrigin(point, "A vertex", place);
            const auto [entry, isNew] =
                m_numbers.try_emplace({{point.x, point.y, point.z}, skins[corner]},
                                      static_cast<std::uint32_t>(m_vertices.size()));
            if (isNew) {
                m_vertices.push_back(withFewDigits(point));
                m_skins.insert(m_skins.end(), skins[corner].weights[0] > 0 ? 1 : 0, skins[corner]);
            }
            face[corner] = entry->second;
        }
    }

    const std::vector<MeshFinish::Skin>& skins() const { return m_skins; }
    MeshPointer finish() {
        return std::make_shared<const TriangleMesh>(std::move(m_vertices), std::move(m_faces));
    }

private:
    std::map<std::pair<std::array<double, 3>, MeshFinish::Skin>, std::uint32_t> m_numbers;
    std::vector<MeshFinish::Skin> m_skins;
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
                   const SceneRig* rig, MeshJoiner& joiner, MeshFinish& finish) {
    const auto& [node, mesh] = part;
    // A mirror would turn each floor into a ceiling.
    const std::size_t second = glm::determinant(node->toWorld) < 0 ? 2 : 1;
    for (std::size_t face = 0; face < mesh->triangles.size(); ++face) {
        draft.stopIfCancelled();
        Triangle triangle{};
        std::array<MeshFinish::Skin, 3> skins{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t own = corner * second % 3;
            std::tie(triangle[corner], skins[corner]) =
                rig != nullptr ? rig->bind(*node, *mesh, face, own)
                               : std::pair(placeOf(*node, mesh->triangles[face][own], space),
                                           MeshFinish::Skin());
        }
        joiner.add(triangle, skins, node->place);
        const std::array uvs = mesh->uvs.empty() ? std::array<Vec2, 3>() : mesh->uvs[face];
        finish.uvs.push_back({uvs[0], uvs[second], uvs[3 - second]});
    }
    finish.parts.back().triangles += static_cast<std::uint32_t>(mesh->triangles.size());
}

} // namespace

MeshDocument meshOf(Draft& draft, const Scene& scene, const std::vector<const SceneNode*>& nodes,
                    const SourceSpace& space, const SceneRig* rig) {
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
        look.name = claimName(look.name.empty() ? "Other" : look.name, names);
        finish.parts.push_back({look.name});
        for (const PlacedPart& part : parts) {
            addPlacedPart(draft, part, space, rig, joiner, finish);
        }
        if (const Id material = renderMaterialFor(draft, scene, look); !material.empty()) {
            document.properties.values[look.name] = material;
        }
    }
    finish.uvs.resize(hasUvs ? finish.uvs.size() : 0);
    finish.skins = joiner.skins();
    if (!finish.skins.empty()) {
        std::ranges::transform(rig->bones(), std::back_inserter(finish.joints), &Bone::name);
    }
    if (hasUvs || !finish.skins.empty() || finish.parts.size() > 1 ||
        !document.properties.values.empty()) {
        document.finish = std::make_shared<const MeshFinish>(std::move(finish));
    }
    document.geometry = joiner.finish();
    return document;
}

} // namespace sandtable
