#pragma once

#include "import/meshes/Scene.h"
#include "import/sources/LooseReader.h"

namespace sandtable {

/// Adds a glTF's skins and animations to the scene of its copy, whose nodes are still named by
/// their numbers. Assimp 5.2 would take every curve for straight, and trusts what a skin says.
void readGltfMotion(Draft& draft, const LooseReader& reader, const Json& file,
                    const std::function<std::string(const Json&)>& bytesOfView, Scene& scene);

} // namespace sandtable
