#pragma once

#include "bundle/Bundle.h"

namespace sandtable {

/// A level as binary glTF 2.0, whose space is ours. It has a node with a mesh for the solids of
/// each material and for each door, and an empty one for each actor and marker.
std::string writeGltf(const LevelDefinition& level, const Bundle& bundle);

} // namespace sandtable
