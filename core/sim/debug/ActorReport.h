#pragma once

#include "sim/World.h"
#include "sim/debug/PlanReport.h"

namespace sandtable {

/// All that there is to say of one actor at one tick, in words.
struct ActorReport {
    enum class Topic : std::uint8_t { Doing, Scores, Plans, Senses, Path, Keys };

    struct Line {
        Topic topic = Topic::Doing;
        std::string label;
        std::string value;
        Id graph;
        Id node;
        std::optional<ValueType> keyType; ///< Of a key.
    };

    ActorIndex actor = 0;
    Id id;
    std::string name;
    std::vector<Line> lines; ///< By topic.
    std::vector<PlanReport> plans;

    /// Adds a line if it is a state or an action.
    void noteRunning(const CompiledGraph::Origin& origin);
};

/// Scores are known only of the actor that is watched.
ActorReport reportOn(const World& world, ActorIndex actor, bool isWatched);

} // namespace sandtable
