#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Holds an archetype's "base".
const TypeDescriptor& archetypeDescriptor();

/// The archetype that it is based on, or that an actor is placed from. Empty for anything else.
Id baseOf(const Project& project, const ObjectRef& object);

/// The archetype, its base, and so on upwards. It ends at one that is missing, or is met again.
std::vector<Id> lineageOf(const Project& project, const Id& archetype);

/// With all that it inherits folded in. Empty if there is no such archetype.
Cow<Archetype> wholeArchetype(const Project& project, const Id& archetype);

/// What an actor or an archetype has before its own values.
Cow<Archetype> inheritedBy(const Project& project, const ObjectRef& object);

/// Adds what `base` has to `derived`, whose own values win.
void inherit(Archetype& derived, const Archetype& base);

} // namespace sandtable
