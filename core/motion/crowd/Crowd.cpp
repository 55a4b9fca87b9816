#include "motion/crowd/Crowd.h"

namespace sandtable {

void Crowd::step(const Jobs& jobs, const std::function<void(ActorIndex, const Walker&)>& moved) {
    m_walkers.tidy();
    m_pathWork = m_queue.serve(m_walkers, m_pathBudget);
    const std::span<Walker> walkers = m_walkers.values();
    m_actors.assign(m_walkers.actors().begin(), m_walkers.actors().end());
    m_pedestrians.resize(walkers.size());
    m_lost.resize(batchCount(walkers.size()));
    parallelFor(jobs, walkers.size(), [&](const Batch& batch) {
        for (std::size_t place = batch.begin; place < batch.end; ++place) {
            m_pedestrians[place] = walkers[place].beginStep(m_stepSeconds);
        }
    });
    m_throng.step(m_pedestrians, jobs);
    m_gatherings.count(m_pedestrians);
    parallelFor(jobs, walkers.size(), [&](const Batch& batch) {
        m_lost[batch.number].clear();
        for (std::size_t place = batch.begin; place < batch.end; ++place) {
            Walker& walker = walkers[place];
            walker.endStep(m_pedestrians[place], m_stepSeconds);
            if (walker.wantsPath() && !walker.isQueued) {
                m_lost[batch.number].push_back(m_actors[place]);
            }
            if (moved) {
                moved(m_actors[place], walker);
            }
        }
    });
    for (const std::vector<ActorIndex>& lost : m_lost) {
        for (const ActorIndex actor : lost) {
            m_queue.admit(actor, m_walkers[actor]);
        }
    }
}

std::optional<std::uint32_t> Crowd::placeOf(ActorIndex actor) const {
    const auto found = std::ranges::lower_bound(m_actors, actor);
    return found != m_actors.end() && *found == actor
               ? std::optional<std::uint32_t>(found - m_actors.begin())
               : std::nullopt;
}

std::vector<ActorIndex> Crowd::neighboursOf(ActorIndex actor) const {
    const std::optional<std::uint32_t> place = placeOf(actor);
    std::vector<ActorIndex> neighbours =
        place ? m_throng.neighboursOf(*place) : std::vector<ActorIndex>();
    for (ActorIndex& neighbour : neighbours) {
        neighbour = m_actors[neighbour];
    }
    return neighbours;
}

Vec2 Crowd::wishOf(ActorIndex actor) const {
    const std::optional<std::uint32_t> place = placeOf(actor);
    return place ? m_pedestrians[*place].wanted : Vec2(0.0);
}

} // namespace sandtable
