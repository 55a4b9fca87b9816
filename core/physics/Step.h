#pragma once

#include "physics/Simulation.h"

namespace sandtable::physics {

/// Moves dynamic bodies, then those that are led, then characters, and settles their contacts.
void stepScene(Scene& scene, Simulation& simulation, double seconds);

} // namespace sandtable::physics
