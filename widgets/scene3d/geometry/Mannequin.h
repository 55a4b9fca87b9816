#pragma once

#include "animation/Skeleton.h"
#include "terrain/TriangleMesh.h"

namespace sandtable {

/// A skinned mesh for a skeleton that has none. Its second part is a visor, which shows where it
/// looks.
MeshAsset mannequinOf(const Skeleton& skeleton);

} // namespace sandtable
