#pragma once

#include "physics/Scene.h"

namespace sandtable::physics {

/// Before dynamic bodies move: sets the velocity at which it shoves them.
void aimCharacter(const Scene& scene, LiveBody& body);
/// After all others have moved.
void moveCharacter(Scene& scene, LiveBody& body, double seconds);
/// After all characters have moved.
void noteCharacterContacts(Scene& scene, const LiveBody& body);

} // namespace sandtable::physics
