#pragma once

#include "stage/Stage.h"

namespace sandtable {

/// What a Log node or a script wrote, an event, or something that went wrong.
struct LogLine {
    std::int64_t tick = 0;
    std::string actor; ///< Its name.
    Id graph;
    Id node;
    std::string text;
    std::string code; ///< A problem's; empty for any other line.
    std::optional<ActorIndex> author;
};

using ActorNames = std::function<std::string(ActorIndex)>;

inline ActorNames namesIn(const Stage& stage) {
    return [&stage](ActorIndex actor) { return stage.roster().nameOf(actor); };
}

/// For a value whose type is actor, or a list of those.
Value withActorsNamed(Value value, const ActorNames& names);

/// The lines of the think on `tick`, which must be the latest.
std::vector<LogLine> readLog(const Brains& brains, const ActorNames& names, std::int64_t tick);

// Of the latest step.

/// The brains' lines, then the scripts'.
std::vector<LogLine> readLog(const Stage& stage);
/// A line for each event.
std::vector<LogLine> readEvents(const Stage& stage);
/// Such as "Damaged: 5, from Guard".
std::string eventText(const Stage& stage, const WorldEvent& event);

/// What it carries, with an actor as its name. Nothing for an event without a payload.
std::optional<Value> payloadOf(const Stage& stage, const WorldEvent& event);

} // namespace sandtable
