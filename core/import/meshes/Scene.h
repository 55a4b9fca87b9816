#pragma once

#include "base/Shapes.h"
#include "import/levels/Things.h"

#include <glm/mat4x4.hpp>

namespace sandtable {

// A file of meshes as plain data, in its own units and axes.

struct SceneMesh {
    std::vector<Triangle> triangles;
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

/// Refuses more than a mesh may have.
void requireRoomForTriangles(double count, const SourcePlace& place);

} // namespace sandtable
