#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

/// What takes a look's shape, a metre's cube or its mesh, to where the actor is.
Instance instanceOf(const ActorLook& look, const Whereabouts& where);
Instance instanceOf(const PlacedMesh& mesh);
/// Of a door that is shut, or the deck of a bridge that stands. `door` counts among the level's.
std::optional<Instance> instanceOfDoor(const LevelScene& scene, std::size_t door);
/// False for a pickup that has been taken, and for a door that stands open.
bool isThere(const LevelScene& scene, std::size_t actor);

} // namespace sandtable
