#pragma once

#include "import/levels/SourceSpace.h"
#include "import/meshes/Scene.h"

namespace sandtable {

/// The file's own, unless that would make it taller than a house: many are in centimetres and do
/// not say so.
double unitOfCharacter(const Scene& scene);

/// Its skeleton and its clips; and if it has triangles, a skinned mesh and an archetype that shows
/// it.
void importCharacter(Draft& draft, const Scene& scene, const SourceSpace& space);

} // namespace sandtable
