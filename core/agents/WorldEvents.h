#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// The events that the world itself raises. Each one's value is its place among a bundle's events.
enum class BuiltInEvent : std::uint8_t {
    LevelLoaded,
    Started,
    Spawned,
    Destroyed,
    ContactBegan,
    ContactEnded,
    TriggerEntered,
    TriggerLeft,
    Damaged,
    PickedUp,
    LinkEntered,
    LinkLeft,
    // Agents raises the rest. Each carries a place.
    Seen,
    Lost,
    Heard,
    Touched,
    Told,
    Used
};

/// In the order of BuiltInEvent. A project's own events come after these.
const std::vector<Record>& builtInEvents();

/// When it is raised, who hears it and what it carries.
std::string_view meaningOf(BuiltInEvent event);

} // namespace sandtable
