#pragma once

#include "terrain/TriangleMesh.h"

namespace sandtable {

/// What a mesh has only for the sake of being drawn.
struct MeshFinish {
    /// The next so many triangles, which have one render material.
    struct Part {
        std::string name;
        std::uint32_t triangles = 0;
        Json::Object unknown;
        bool operator==(const Part&) const = default;
    };

    std::vector<Part> parts; ///< None, or all the triangles between them.
    /// None, or for each triangle where its corners are in a texture: (0, 0) is the top left.
    std::vector<std::array<Vec2, 3>> uvs;
    bool operator==(const MeshFinish&) const = default;
};

/// Reads the shape of a mesh, and its "parts" and "uvs", which may be absent.
MeshAsset readMeshAsset(const Json& object, Id id, std::string name);
/// All but its id and name. It has "parts" and "uvs" even if they are empty.
Json::Object writeMeshAsset(const MeshAsset& mesh);

} // namespace sandtable
