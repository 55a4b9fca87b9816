#pragma once

#include "bundle/Bundle.h"
#include "bundle/Descriptors.h"
#include "bundle/KnownIds.h"

namespace sandtable {

// What an actor is made of. A component's type is a built-in one's id, or a declaration's.

/// Adds it in its place, or replaces the one of its type.
void putComponent(ActorDefinition& actor, Fields component);
/// As a spawner does. An empty id changes nothing.
void giveRoute(ActorDefinition& actor, const Id& route);
/// With the values that `source` has, or else the defaults. False for an unknown type.
bool copyComponent(ActorDefinition& actor, const Id& type, const ActorDefinition& source,
                   const Bundle& bundle);
/// False if it has none.
bool dropComponent(ActorDefinition& actor, const Id& type);

bool differIn(const ActorDefinition& one, const ActorDefinition& other, const TypeDescriptor& type);
/// The default, if the actor lacks the component.
Value valueIn(const ActorDefinition& actor, const TypeDescriptor& type, std::string_view field);

/// An object with the "components", "data" and "scripts" of a bundle's actor.
Json writeComponentsOf(const ActorDefinition& actor, const BrainLibrary& library);
/// Replaces the actor's with those. With `known`, all that they refer to must be among those.
void readComponentsInto(ActorDefinition& actor, const Json& json, const BrainLibrary& library,
                        const KnownIds* known);

Json writeNamedValues(const NamedValues& values);
/// Each member is named by the label of one of `fields`.
NamedValues readNamedValues(const Json& object, const std::vector<FieldDescriptor>& fields,
                            const KnownIds* known);

} // namespace sandtable
