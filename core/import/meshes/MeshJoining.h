#pragma once

#include "import/motion/SceneRig.h"

namespace sandtable {

/// The meshes of these nodes as one, with its triangles in order of their materials. It has no
/// name. With a rig it is skinned to that.
MeshDocument meshOf(Draft& draft, const Scene& scene, const std::vector<const SceneNode*>& nodes,
                    const SourceSpace& space, const SceneRig* rig = nullptr);

} // namespace sandtable
