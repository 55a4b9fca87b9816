#pragma once

#include "terrain/Material.h"
#include "terrain/TriangleMesh.h"

namespace sandtable {

const TypeDescriptor& placedMeshDescriptor();

/// The fields by which anything is placed in a level.
FieldDescriptor positionField(std::string id, std::string label, std::string help);
FieldDescriptor facingField();
/// From the "position" and "facing" of `fields`.
Placement placementOf(const Fields& fields);

/// A mesh in a level. Its triangles are shared with its other placements.
struct PlacedMesh {
    Id id;
    MeshPointer geometry;
    Placement place;
    double scale = 1.0;
    Id materialId; ///< Empty for plain floor that blocks sight.
    Material material;
    Box bounds; ///< In the level.

    /// Nothing if the mesh is missing or has no triangles.
    static std::optional<PlacedMesh> from(const Record& placed,
                                          const std::vector<MeshAsset>& assets,
                                          const std::vector<Record>& materials);

    /// In the level's space, like the two below.
    void forEachNear(const Box& box, const std::function<void(const Triangle&)>& visit) const;
    double clearFraction(const Vec3& from, const Vec3& to) const;

    bool operator==(const PlacedMesh& other) const {
        return std::tie(geometry, place, scale, materialId, material) ==
               std::tie(other.geometry, other.place, other.scale, other.materialId, other.material);
    }
};

} // namespace sandtable
