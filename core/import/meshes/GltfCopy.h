#pragma once

#include "import/draft/Draft.h"
#include "import/meshes/GltfParts.h"

namespace sandtable {

/// Assimp 5.2 drops extras, trusts the node tree and the accessors, and opens whatever a file
/// names. So it gets a checked copy of the geometry alone, in which each node and each material is
/// named by its number.
struct GltfCopy {
    static constexpr const char* mainFile = "mesh.gltf";

    std::map<std::string, std::string> files; ///< That one, and the buffers.

    /// The whole buffer that one of the file's views lies in.
    const std::string& bufferOf(const Json& view) const;
};

/// `binary` is the buffer of a .glb.
GltfCopy checkedCopyOf(Draft& draft, const LooseReader& reader, const Json& file,
                       std::string_view binary);

} // namespace sandtable
