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

struct SceneMesh {
    std::vector<Triangle> triangles;
    std::vector<std::array<Vec2, 3>> uvs; ///< None, or for each triangle.
    std::size_t look = 0;
    std::vector<std::array<Vec3, 2>> lines;
};

struct SceneNode {
    std::string name;
    glm::dmat4 toWorld{1.0};
    std::vector<std::size_t> meshes;
    std::vector<std::size_t> children;
    std::vector<Trait> extras;
    bool isIgnored = false; ///< A camera, a light or a bone.
    SourcePlace place;
};

struct Scene {
    std::vector<SceneMesh> meshes;
    std::vector<SceneLook> looks;
    std::map<std::string, std::string> pictures; ///< The bytes of those that the file holds.
    std::vector<SceneNode>
        nodes; ///< The first is the root, and a parent comes before its children.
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
