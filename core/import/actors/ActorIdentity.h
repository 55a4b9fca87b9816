#pragma once

#include "project/Project.h"

namespace sandtable {

using ActorsById = std::map<Id, PlacedActor>;

/// A world's actors have no ids, and often one name. Each gets the id and the numbered name of the
/// one in `last` that is most like it, or else new ones.
ActorsById identifyActors(std::vector<PlacedActor> actors, const ActorsById& last);

} // namespace sandtable
