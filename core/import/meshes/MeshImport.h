#pragma once

#include "import/meshes/Scene.h"

namespace sandtable {

/// As a level whose ground is its meshes, or as one mesh for levels to place.
void importScene(Draft& draft, const Scene& scene);

} // namespace sandtable
