#pragma once

#include "sim/World.h"
#include "sim/debug/Answer.h"

namespace sandtable {

Phrase actorPhrase(const World& world, ActorIndex actor);
/// Its name in quotes. A transition without a name goes by where it leads.
Phrase nodePhrase(const CompiledGraph::Origin& origin);
/// To three digits after the point at most.
std::string shortText(const Value& value);

} // namespace sandtable
