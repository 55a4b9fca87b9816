#pragma once

#include "base/ActorStore.h"
#include "motion/Walker.h"

namespace sandtable {

/// Those who wait for paths, served oldest first from a budget of work in each tick. No search is
/// left half done, so all that there is to save is who waits.
class PathQueue {
public:
    /// If it wants a path. One that is waiting already keeps its place.
    void admit(ActorIndex actor, Walker& walker) {
        if (walker.wantsPath() && !std::exchange(walker.isQueued, true)) {
            m_waiting.push_back(actor);
        }
    }

    /// Serves one at least. Those with the same goal as one that is served share its search, and
    /// are served with it. Returns the work done, which counts in search nodes.
    std::size_t serve(ActorStore<Walker>& walkers, std::size_t budget);

    std::size_t size() const { return m_waiting.size(); }
    void archive(StateArchive& archive) { archive.list("waiting", m_waiting); }

private:
    std::vector<ActorIndex> m_waiting;
};

} // namespace sandtable
