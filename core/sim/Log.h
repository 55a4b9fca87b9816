#pragma once

#include "sim/World.h"

namespace sandtable {

/// What a Log node wrote, or something that went wrong in a brain.
struct LogLine {
    std::int64_t tick = 0;
    std::string actor; ///< Its name.
    Id graph;
    Id node;
    std::string text;
    std::string code; ///< A problem's; empty for a Log node.
};

/// For a value whose type is actor, or a list of those.
Value withActorsNamed(Value value, std::span<const ActorDefinition> actors);

/// The lines of the think on `tick`, which must be the latest. `actors` are in actor order.
std::vector<LogLine> readLog(const Brains& brains, std::span<const ActorDefinition> actors,
                             std::int64_t tick);

/// Of the latest step.
inline std::vector<LogLine> readLog(const World& world) {
    return readLog(world.agents().brains(), world.level().actors, world.tick() - 1);
}

} // namespace sandtable
