#include "agents/queries/Gazetteer.h"

#include "agents/Components.h"
#include "agents/slots/SlotLayout.h"

namespace sandtable {

std::vector<Id> tagsOf(const ActorDefinition& actor) {
    const Fields* own = actor.component(tagsComponent());
    std::vector<Id> tags = own != nullptr ? idsIn((*own)["tags"]) : std::vector<Id>();
    if (const Fields* slots = actor.component(slotsComponent())) {
        tags.push_back(slots->get<Id>("tag"));
    }
    return tags;
}

void Gazetteer::fit(ActorIndex actor, const ActorDefinition& definition) {
    remove(actor);
    for (const Id& tag : tagsOf(definition)) {
        m_tagged[tag].insert(actor);
    }
}

void Gazetteer::remove(ActorIndex actor) {
    for (auto& [tag, actors] : m_tagged) {
        actors.erase(actor);
    }
}

const std::set<ActorIndex>& Gazetteer::tagged(const Id& tag) const {
    static const std::set<ActorIndex> none;
    const auto found = m_tagged.find(tag);
    return found != m_tagged.end() ? found->second : none;
}

std::span<const Pose> Gazetteer::markers(const Id& type) const {
    const auto found = m_markers.find(type);
    return found != m_markers.end() ? std::span(found->second) : std::span<const Pose>();
}

} // namespace sandtable
