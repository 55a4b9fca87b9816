#pragma once

#include "sim/debug/Phrases.h"
#include "sim/replay/Timeline.h"

namespace sandtable {

/// A key as one actor's graph knew it.
struct KeySeen {
    ActorIndex actor = 0;
    std::string name;
    KeyRef place;
    const GraphDefinition* brain = nullptr; ///< Which tells one bundle from another, too.
};

/// Who last changed it in the first `ticks` ticks, and when: "set by … at tick 12". It replays
/// backwards from there, checkpoint by checkpoint.
Answer whoChanged(const History& history, const KeySeen& key, std::int64_t ticks,
                  const WorkContext& work);

/// The same, for a trace of a write.
Answer writtenBy(const World& world, const NodeTrace& write, std::int64_t tick);

} // namespace sandtable
