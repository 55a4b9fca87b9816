#pragma once

#include "base/Shapes.h"
#include "import/levels/Things.h"

#include <glm/mat4x4.hpp>

namespace sandtable {

// A file of meshes as plain data, in its own units and axes.

/// One of the file's materials.
struct SceneLook {
    std::string name;    ///< Empty for a mesh that has none.
    Values values;       ///< Of a render material. None if only its name is known.
    std::string texture; ///< Its name among the scene's pictures, or else its path from `folder`.
    FilePath folder;
    SourcePlace place;
};

/// One joint's pull on one vertex.
struct SceneWeight {
    std::size_t bone = 0; ///< Among its mesh's.
    double weight = 0.0;
};

struct SceneBone {
    std::size_t node = 0;
    glm::dmat4 fromMesh{1.0}; ///< Into the node's space.
};

struct SceneMesh {
    std::vector<Triangle> triangles;
    std::vector<std::array<Vec2, 3>> uvs; ///< None, or for each triangle.
    std::size_t look = 0;
    std::vector<std::array<Vec3, 2>> lines;
    std::vector<std::array<std::uint32_t, 3>> corners; ///< Each triangle's vertices.
    std::vector<SceneBone> bones;
    std::vector<std::vector<SceneWeight>> weights; ///< None, or for each vertex.
};

struct SceneNode {
    std::string name;
    glm::dmat4 toWorld{1.0};
    std::vector<std::size_t> meshes;
    std::vector<std::size_t> children;
    std::vector<Trait> extras;
    bool isIgnored = false; ///< A camera, a light or a bone.
    SourcePlace place;
    std::size_t parent = 0;
    glm::dmat4 toParent{1.0};
};

/// How one part of a node's transform changes.
struct SceneCurve {
    enum class Part : std::uint8_t { Translation, Rotation, Scale };
    enum class Between : std::uint8_t { Straight, Held, Cubic };

    std::size_t node = 0;
    Part part = Part::Translation;
    Between between = Between::Straight;
    std::vector<double> seconds; ///< At least one, in order.
    /// For each time; with Cubic, between a tangent in and a tangent out. A rotation is x, y, z, w.
    std::vector<glm::dvec4> values;
};

struct SceneClip {
    std::string name;
    std::vector<SceneCurve> curves;
};

struct Scene {
    std::vector<SceneMesh> meshes;
    std::vector<SceneLook> looks;
    std::map<std::string, std::string> pictures; ///< The bytes of those that the file holds.
    /// The first is the root, and a parent comes before its children.
    std::vector<SceneNode> nodes;
    std::set<std::size_t> joints; ///< The nodes that the file calls so.
    std::vector<SceneClip> clips;
    double metresPerUnit = 1.0;
    bool isZUp = false;
    bool hasObjects = true; ///< Whether its nodes can be more than geometry.
};

Scene readObj(Draft& draft, std::string_view bytes);
/// Text or binary.
Scene readGltf(Draft& draft, std::string_view bytes);
Scene readFbx(Draft& draft, std::string bytes);

/// Has Assimp read `main`, which is one of `files`. It can open no others.
Scene readWithAssimp(Draft& draft, const std::string& main,
                     const std::map<std::string, std::string>& files);

/// For a copy whose materials were named by their places in `looks`, which they give way to.
void replaceLooks(Scene& scene, const std::vector<SceneLook>& looks);
void warnOfOtherMaps(Draft& draft, const SourcePlace& place);

/// Refuses more than a mesh may have.
void requireRoomForTriangles(double count, const SourcePlace& place);

} // namespace sandtable
