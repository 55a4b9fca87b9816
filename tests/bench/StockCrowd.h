#pragma once

#include "tests/support/Rooms.h"

#include <DetourCrowd.h>

namespace sandtable {

/// dtCrowd, as Recast's demo sets it up, with its medium quality of avoidance.
class StockCrowd {
public:
    static constexpr int rate = 30;
    static constexpr double speed = 3.5;
    static constexpr double acceleration = 8.0;

    /// Each walker is given its path directly: dtCrowd's own queue would leave most standing.
    StockCrowd(dtNavMesh& mesh, const Queries& trips);

    void step() { m_crowd.update(1.0F / rate, nullptr); }
    std::size_t countFasterThan(double least);

private:
    dtCrowd m_crowd;
};

} // namespace sandtable
