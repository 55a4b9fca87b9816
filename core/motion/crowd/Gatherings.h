#pragma once

#include "motion/crowd/Pedestrian.h"

namespace sandtable {

/// Counts those who have settled at a goal, which says how far from it the next may settle.
class Gatherings {
public:
    /// Fills in `settledAtGoal` for each that is walking and hemmed in.
    void count(std::span<Pedestrian> pedestrians);

private:
    /// A goal, to the metre.
    using Spot = std::pair<int, int>;

    static Spot spotOf(const Pedestrian& pedestrian);
    /// Null if nobody who is hemmed in is going there.
    std::uint32_t* countAt(const Spot& spot);

    std::vector<Pedestrian*> m_hemmedIn;
    std::vector<std::pair<Spot, std::uint32_t>> m_counts; ///< Sorted.
};

} // namespace sandtable
