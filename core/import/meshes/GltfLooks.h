#pragma once

#include "import/meshes/GltfParts.h"
#include "import/meshes/Scene.h"

namespace sandtable {

/// The attribute that the texture of a primitive's colour goes by.
std::string uvAttributeOf(const Json& file, const Json& primitive);
/// Puts the file's materials in place of those of its copy.
void readGltfLooks(Draft& draft, const LooseReader& reader, const Json& file,
                   const GltfViews& bytesOfView, Scene& scene);

} // namespace sandtable
