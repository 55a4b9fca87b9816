#pragma once

#include "project/ComponentTypes.h"
#include "project/Objects.h"

namespace sandtable {

// `owner` is an archetype or a placed actor. Anything else has no components and takes none.

/// The types that it does not have yet, in the inspector's order.
std::vector<ComponentDescriptor> addableComponents(const Project& project, const ObjectRef& owner);
/// With default values, except that a reference that may not be empty gets the first object that
/// suits it, and a body or an obstacle fits the appearance.
void addComponent(Project& project, const ObjectRef& owner, const TypeDescriptor& type);

/// Nothing can shed what it inherits.
bool canRemoveComponent(const Project& project, const ObjectRef& owner, const std::string& type);
/// All that inherited it lose it too, with what they overrode in it. Gives the number of actors and
/// archetypes whose own values were dropped.
std::size_t removeComponent(Project& project, const ObjectRef& owner, const std::string& type);

/// The labels of the fields that an actor overrides, and of the components that it alone has.
std::vector<std::string> listOverrides(const Project& project, const ObjectRef& actor);
/// Makes an actor follow its archetype in everything but its name and placement.
void revertOverrides(Project& project, const ObjectRef& actor);

/// Takes it from all that have it.
void removeComponentEverywhere(Project& project, const std::string& type);
/// For an archetype that is about to go. Those based on it keep what they had from it.
void bequeathArchetype(Project& project, const Id& archetype);

/// The one that the door tool places: the first whose own Door component is no bridge.
std::optional<Id> doorArchetype(const Project& project);
/// With an appearance, so that its actors can be seen.
ObjectRef addArchetype(Project& project, const std::string& name);
ObjectRef duplicateArchetype(Project& project, const Id& original, const std::string& name);

} // namespace sandtable
