#pragma once

#include "import/meshes/GltfParts.h"
#include "import/meshes/Scene.h"

namespace sandtable {

/// Adds a glTF's skins and animations to the scene of its copy, whose nodes are still named by
/// their numbers. Assimp 5.2 would take every curve for straight, and trusts what a skin says.
void readGltfMotion(Draft& draft, const LooseReader& reader, const Json& file,
                    const GltfViews& bytesOfView, Scene& scene);

} // namespace sandtable
