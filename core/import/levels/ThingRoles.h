#pragma once

#include "import/levels/Things.h"

namespace sandtable {

struct ThingRole {
    ObjectKind kind = ObjectKind::Marker;
    Id archetype; ///< Of an actor.
};

/// Decides what each thing becomes here. It asks once for each kind that could be an actor.
class ThingRoles {
public:
    explicit ThingRoles(Draft& draft) : m_draft(draft) {}

    ThingRole roleOf(const Thing& thing);

    /// An actor's first list of points becomes a route, and any other list a trait for each item.
    void unfoldLists(std::vector<Thing>& things);
    /// A polygon of no other kind that an actor names is its beat.
    void closeRoutes(std::vector<Thing>& things);

private:
    /// Empty for a marker.
    Id askForArchetype(const Thing& thing);

    Draft& m_draft;
    std::map<std::string, Id> m_archetypes; ///< By kind.
};

} // namespace sandtable
