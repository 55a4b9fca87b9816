#pragma once

#include "physics/Scene.h"

namespace sandtable::physics {

/// Draws back the `next` place of each body that would pass into something, so that it ends the
/// step touching it and bounces in the next. Bullet's own sweep takes the other body to stand
/// still, leaves out meshes, and loses the bounce.
void stopFastBodies(Scene& scene, double seconds);

} // namespace sandtable::physics
