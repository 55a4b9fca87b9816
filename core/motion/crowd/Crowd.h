#pragma once

#include "motion/crowd/Gatherings.h"
#include "motion/crowd/PathQueue.h"
#include "motion/crowd/Throng.h"

namespace sandtable {

/// All who navigate, of any agent types. It gives the same results on any number of threads.
class Crowd {
public:
    /// `pathBudget` is the work that finding paths may take in one step, in search nodes.
    Crowd(double stepSeconds, std::size_t pathBudget)
        : m_stepSeconds(stepSeconds), m_pathBudget(pathBudget) {}

    /// In place of any that the actor had.
    void add(ActorIndex actor, Walker walker) { m_walkers.add(actor, std::move(walker)); }
    void remove(ActorIndex actor) { m_walkers.remove(actor); }
    void clear() { *this = Crowd(m_stepSeconds, m_pathBudget); }

    /// Null for an actor that is not in it.
    const Walker* find(ActorIndex actor) const { return m_walkers.find(actor); }
    /// Calls `change(walker)` if the actor is in the crowd.
    template <class Change>
    void tell(ActorIndex actor, const Change& change) {
        if (Walker* walker = m_walkers.find(actor)) {
            change(*walker);
            m_queue.admit(actor, *walker);
        }
    }
    /// Calls `change(actor, walker)` in actor order.
    template <class Change>
    void tellAll(const Change& change) {
        m_walkers.forEach([&](ActorIndex actor, Walker& walker) {
            change(actor, walker);
            m_queue.admit(actor, walker);
        });
    }

    /// Calls `visit(actor, walker)` in actor order.
    template <class Visit>
    void forEach(const Visit& visit) {
        m_walkers.forEach([&](ActorIndex actor, const Walker& walker) { visit(actor, walker); });
    }

    /// Finds paths, and moves everyone. It calls `moved(actor, walker)` for each, from any thread.
    void step(const Jobs& jobs, const std::function<void(ActorIndex, const Walker&)>& moved = {});

    std::size_t waitingForPaths() const { return m_queue.size(); }
    // Of the latest step.
    std::size_t pathWork() const { return m_pathWork; }
    /// Those whom it took care to avoid.
    std::vector<ActorIndex> neighboursOf(ActorIndex actor) const;
    /// The velocity that it would have liked.
    Vec2 wishOf(ActorIndex actor) const;

    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, m_walkers, m_queue); }

private:
    std::optional<std::uint32_t> placeOf(ActorIndex actor) const;

    double m_stepSeconds;
    std::size_t m_pathBudget;
    ActorStore<Walker> m_walkers;
    PathQueue m_queue;

    // These last until the next step.
    std::size_t m_pathWork = 0;
    Throng m_throng;
    Gatherings m_gatherings;
    std::vector<ActorIndex> m_actors;
    std::vector<Pedestrian> m_pedestrians;
    std::vector<std::vector<ActorIndex>> m_lost; ///< By batch: those who need new paths.
};

} // namespace sandtable
