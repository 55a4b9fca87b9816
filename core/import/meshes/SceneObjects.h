#pragma once

#include "import/levels/SourceSpace.h"
#include "import/meshes/Scene.h"

namespace sandtable {

/// What the nodes of a scene stand for, by their names and extras.
struct SceneObjects {
    std::vector<Thing> things;
    /// The nodes whose meshes are the level's, by the name of their material, which may be empty.
    std::map<std::string, std::vector<const SceneNode*>> solids;
};

SceneObjects sortNodes(Draft& draft, const Scene& scene, const SourceSpace& space);

/// A point of the node's own space, in ours.
inline Vec3 placeOf(const SceneNode& node, const Vec3& own, const SourceSpace& space) {
    return space.point(Vec3(node.toWorld * glm::dvec4(own, 1.0)));
}

} // namespace sandtable
