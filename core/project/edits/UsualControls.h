#pragma once

#include "project/Project.h"

namespace sandtable {

/// WASD to walk, C to sneak, Shift to sprint, E to use, Q to throw and Space to attack. It
/// leaves out each whose key or action the project has bound already.
void addUsualControls(Project& project);

} // namespace sandtable
