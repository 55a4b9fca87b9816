#pragma once

#include "animation/Skeleton.h"
#include "terrain/TriangleMesh.h"

namespace sandtable {

/// The pairs of bones between which a skeleton is drawn. Of a person, those of its body alone:
/// fingers and a rig's helpers would only bristle.
std::vector<std::pair<int, int>> limbsOf(const Skeleton& skeleton);

/// A skinned mesh for a skeleton that has none. Its second part is a visor, which shows where it
/// looks.
MeshAsset mannequinOf(const Skeleton& skeleton);

} // namespace sandtable
