#pragma once

#include "import/sources/LooseReader.h"

namespace sandtable {

// What the readers of a glTF's geometry, materials and motion share.

inline constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

/// Gives the bytes of the buffer view that an index names.
using GltfViews = std::function<std::string(const Json&)>;

/// The item that `index` names in one of a glTF's top lists. It refuses an index that names none.
const Json& gltfItem(const Json& file, std::string_view list, const Json& index);

/// A URI as a path.
std::string withoutEscapes(std::string_view uri);
/// What a URI that begins with "data:" holds. It refuses one that is not base64.
std::string bytesOfDataUri(const Json& uri);

} // namespace sandtable
