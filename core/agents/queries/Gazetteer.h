#pragma once

#include "agents/Definitions.h"
#include "agents/Host.h"

#include <set>

namespace sandtable {

/// The actors that have each tag, and the markers of each type.
class Gazetteer {
public:
    void fit(ActorIndex actor, const ActorDefinition& definition);
    void remove(ActorIndex actor);
    void clearActors() { m_tagged.clear(); }
    void addMarker(const Id& type, const Pose& pose) { m_markers[type].push_back(pose); }

    const std::set<ActorIndex>& tagged(const Id& tag) const;
    /// As they were added.
    std::span<const Pose> markers(const Id& type) const;

private:
    std::map<Id, std::set<ActorIndex>> m_tagged;
    std::map<Id, std::vector<Pose>> m_markers;
};

/// From its Tags and its Slots.
std::vector<Id> tagsOf(const ActorDefinition& actor);

} // namespace sandtable
