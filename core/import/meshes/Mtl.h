#pragma once

#include "import/meshes/Scene.h"

namespace sandtable {

/// The materials of the file that an OBJ names, by name. None, after a warning, if it is missing.
std::map<std::string, SceneLook> readMtl(Draft& draft, const std::string& reference,
                                         const SourcePlace& place);

} // namespace sandtable
