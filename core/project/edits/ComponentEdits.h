#pragma once

#include "project/Objects.h"

namespace sandtable {

// `owner` is an archetype or a placed actor. Anything else has no components and takes none.

/// The types that it does not have yet, in the inspector's order.
std::vector<const TypeDescriptor*> addableComponents(const Project& project,
                                                     const ObjectRef& owner);
/// With default values. A reference that may not be empty gets the first object that suits it.
void addComponent(Project& project, const ObjectRef& owner, const TypeDescriptor& type);

/// An actor cannot shed what its archetype gives it.
bool canRemoveComponent(const Project& project, const ObjectRef& owner, const std::string& type);
/// An archetype's actors lose it too, with what they overrode in it. Gives the number of actors
/// whose own values were dropped.
std::size_t removeComponent(Project& project, const ObjectRef& owner, const std::string& type);

/// The labels of the fields that an actor overrides, and of the components that it alone has.
std::vector<std::string> listOverrides(const Project& project, const ObjectRef& actor);
/// Makes an actor follow its archetype in everything but its name and placement.
void revertOverrides(Project& project, const ObjectRef& actor);

/// With an appearance, so that its actors can be seen.
ObjectRef addArchetype(Project& project, const std::string& name);
ObjectRef duplicateArchetype(Project& project, const Id& original, const std::string& name);

} // namespace sandtable
