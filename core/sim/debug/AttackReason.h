#pragma once

#include "sim/debug/Phrases.h"

namespace sandtable {

/// What keeps the thinking actor from attacking `target`, as a clause; nothing if it can. An empty
/// `weapon` is the one in hand.
std::optional<Answer> explainAttack(const World& world, const Tick& tick,
                                    std::optional<ActorIndex> target, const Id& weapon);

} // namespace sandtable
