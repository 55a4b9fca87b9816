#pragma once

#include "sim/debug/LiveExpression.h"

#include <set>

namespace sandtable {

/// Each archetype's own id, and those of all that it is based on.
using Ancestry = std::map<Id, std::vector<Id>>;

/// The actors that an assertion or a measure is about, and those of them for whom it is so.
class Subjects {
public:
    /// `fields` must outlive this.
    Subjects(const Fields& fields, const Ancestry& ancestry);

    /// Before the first step.
    void start(const World& world);
    /// After each step.
    void update(World& world);
    /// With any that got the event as it went.
    const std::vector<ActorIndex>& all() const { return m_all; }
    const std::vector<ActorIndex>& matching() const { return m_matching; }

private:
    bool includes(const World& world, ActorIndex actor) const;
    bool matches(World& world, ActorIndex actor);

    const Fields& m_fields;
    const std::string& m_who;
    const std::string& m_running;
    const Id& m_event;
    LiveExpression m_condition;
    std::set<Id> m_archetypes; ///< The one that it names, and those based on that.
    std::vector<ActorIndex> m_all;
    std::vector<ActorIndex> m_matching;
    std::vector<WorldEvent> m_events; ///< Of that type, in the latest step.
};

} // namespace sandtable
