#pragma once

#include "tests/bench/StockRecast.h"

#include <DetourCrowd.h>

namespace sandtable {

/// dtCrowd, as Recast's demo sets it up, with its medium quality of avoidance.
class StockCrowd {
public:
    static constexpr int rate = 30;
    static constexpr double speed = 3.5;
    static constexpr double acceleration = 8.0;
    static constexpr int warmUpTicks = 60;
    static constexpr int timedTicks = 150;
    /// In m/s. Most must still be faster at the end, or the work was not done.
    static constexpr double stillGoing = 0.5;

    /// Each walker is given its path directly: dtCrowd's own queue would leave most standing.
    StockCrowd(dtNavMesh& mesh, const Queries& trips);

    void step() { m_crowd.update(1.0F / rate, nullptr); }
    std::size_t countFasterThan(double least);

private:
    dtCrowd m_crowd;
};

/// A StockCrowd that starts afresh, and warms up, each time that it has run its timed ticks.
class StockRuns {
public:
    /// `trips` must outlive this.
    StockRuns(const Terrain& terrain, const Queries& trips)
        : m_mesh(StockRecast(terrain).bake()), m_trips(trips) {}

    /// Before each step.
    void prepare() {
        if (m_ticks++ % StockCrowd::timedTicks == 0) {
            m_crowd = std::make_unique<StockCrowd>(*m_mesh, m_trips);
            for (int tick = 0; tick < StockCrowd::warmUpTicks; ++tick) {
                m_crowd->step();
            }
        }
    }
    StockCrowd& crowd() { return *m_crowd; }

private:
    std::unique_ptr<dtNavMesh> m_mesh;
    const Queries& m_trips;
    std::unique_ptr<StockCrowd> m_crowd;
    int m_ticks = 0;
};

} // namespace sandtable
