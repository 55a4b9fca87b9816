#pragma once

#include "sim/debug/Phrases.h"

namespace sandtable {

/// Why `viewer` does not see `target`, as a clause; or that it does. With no target, it is about
/// the nearest enemy. It holds for the positions that the senses last had, so ask it while brains
/// think.
Answer explainSight(const World& world, ActorIndex viewer, std::optional<ActorIndex> target);

} // namespace sandtable
