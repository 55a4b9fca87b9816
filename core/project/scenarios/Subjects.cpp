#include "project/scenarios/Subjects.h"

namespace sandtable {

Subjects::Subjects(const Fields& fields, const Ancestry& ancestry)
    : m_fields(fields), m_who(fields.get<std::string>("who")),
      m_running(fields.get<std::string>("running")), m_event(fields.get<Id>("event")),
      m_condition(fields.get<Binding>("condition").text) {
    for (const auto& [archetype, bases] : ancestry) {
        if (std::ranges::count(bases, fields.get<Id>("archetype")) > 0) {
            m_archetypes.insert(archetype);
        }
    }
}

bool Subjects::includes(const World& world, ActorIndex actor) const {
    const Roster::Member& member = world.roster()[actor];
    const bool isPlaced = member.origin.kind == Origin::Kind::Placed;
    if (m_who == "team") {
        return teamIdOf(*member.makeUp) == m_fields.get<Id>("team");
    }
    if (m_who == "archetype") {
        return m_archetypes.contains(isPlaced ? member.makeUp->archetype : member.makeUp->id);
    }
    return m_who == "everyone" ||
           (isPlaced && member.makeUp->name == m_fields.get<std::string>("actor"));
}

void Subjects::start(const World& world) {
    m_all.clear();
    std::ranges::copy_if(world.roster().actors(), std::back_inserter(m_all),
                         [&](ActorIndex actor) { return includes(world, actor); });
}

void Subjects::update(World& world) {
    m_events.clear();
    std::ranges::copy_if(world.events(), std::back_inserter(m_events),
                         [&](const WorldEvent& event) {
                             return world.bundle().ai.events[event.type].id == m_event;
                         });
    std::vector<ActorIndex> gone;
    std::ranges::copy_if(m_all, std::back_inserter(gone), [&](ActorIndex actor) {
        return !world.isAlive(actor) && std::ranges::count(m_events, actor, &WorldEvent::actor) > 0;
    });
    start(world);
    m_matching.clear();
    std::ranges::copy_if(m_all, std::back_inserter(m_matching),
                         [&](ActorIndex actor) { return matches(world, actor); });
    // Its last events still count, but it can be asked nothing more.
    if (m_running.empty() && m_condition.text().empty()) {
        std::ranges::copy(gone, std::back_inserter(m_matching));
        std::ranges::copy(gone, std::back_inserter(m_all));
    }
}

bool Subjects::matches(World& world, ActorIndex actor) {
    const Brains& brains = world.brains();
    const auto reachesIt = [&](const WorldEvent& event) {
        return event.reaches(actor, brains.mind(actor).team);
    };
    const auto isTheNode = [&](const NodeReport& report) {
        return report.activity == NodeActivity::Running && report.origin.node->name == m_running;
    };
    return (m_event.empty() || std::ranges::any_of(m_events, reachesIt)) &&
           (m_running.empty() || std::ranges::any_of(brains.activity(actor), isTheNode)) &&
           m_condition.holds(world, actor);
}

} // namespace sandtable
