#pragma once

#include "sim/debug/Answer.h"
#include "sim/replay/Timeline.h"

namespace sandtable {

struct NodeQuestion {
    ActorIndex actor = 0;
    std::int64_t ticks = 0; ///< It is about the actor's latest think by then.
    Id graph;
    Id node;
};

// Both replay the tick, so the run need have kept nothing for them.

/// Why a node or a transition did not run, or failed.
Answer whyNot(const History& history, const NodeQuestion& question, const WorkContext& work);
/// Why `viewer` did not see `target`, or its nearest enemy.
Answer whyNotSeen(const History& history, ActorIndex viewer, std::optional<ActorIndex> target,
                  std::int64_t ticks, const Jobs& jobs);

} // namespace sandtable
