#pragma once

#include "import/meshes/Scene.h"
#include "import/sources/LooseReader.h"

namespace sandtable {

/// The item that `index` names in one of a glTF's top lists. It refuses an index that names none.
const Json& gltfItem(const Json& file, std::string_view list, const Json& index);
/// A URI as a path.
std::string withoutEscapes(std::string_view uri);

/// The attribute that the texture of a primitive's colour goes by.
std::string uvAttributeOf(const Json& file, const Json& primitive);
/// Puts the file's materials in place of those of its copy. `bytesOfView` gives those of a buffer
/// view.
void readGltfLooks(Draft& draft, const LooseReader& reader, const Json& file,
                   const std::function<std::string(const Json&)>& bytesOfView, Scene& scene);

} // namespace sandtable
