#pragma once

#include "sim/World.h"
#include "sim/debug/Answer.h"

namespace sandtable {

Phrase actorPhrase(const World& world, ActorIndex actor);
/// Its name in quotes. A transition without a name goes by where it leads.
Phrase nodePhrase(const CompiledGraph::Origin& origin);
/// For a Case, a Task or the like that has no name of its own, that of what it holds.
std::string nameOfBranch(const CompiledGraph& graph, std::uint32_t node);
/// To three digits after the point at most. The largest float, which stands for "never" or "nowhere
/// near", is "infinite".
std::string shortText(const Value& value);

} // namespace sandtable
