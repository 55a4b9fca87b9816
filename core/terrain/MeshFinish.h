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

    /// The joints that move one vertex, by their places in `joints`. The weights add up to 1.
    struct Skin {
        std::array<std::uint16_t, 4> joints{};
        std::array<double, 4> weights{};
        auto operator<=>(const Skin&) const = default;
    };

    std::vector<Part> parts; ///< None, or all the triangles between them.
    /// None, or for each triangle where its corners are in a texture: (0, 0) is the top left.
    std::vector<std::array<Vec2, 3>> uvs;
    /// By name, those of the skeleton in whose rest pose it was made.
    std::vector<std::string> joints;
    std::vector<Skin> skins; ///< None, or for each vertex.
    bool operator==(const MeshFinish&) const = default;
};

/// Reads the shape of a mesh, and its "parts", "uvs", "joints" and "weights", which may be absent.
MeshAsset readMeshAsset(const Json& object, Id id, std::string name);
/// All but its id and name. It has those four even if they are empty.
Json::Object writeMeshAsset(const MeshAsset& mesh);

} // namespace sandtable
