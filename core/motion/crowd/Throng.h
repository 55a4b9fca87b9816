#pragma once

#include "base/Jobs.h"
#include "base/SpatialGrid.h"
#include "motion/crowd/Avoidance.h"
#include "motion/crowd/Pedestrian.h"

namespace sandtable {

/// Moves pedestrians for one tick, round and against one another. It keeps nothing between ticks
/// but memory. Each pass reads only what the one before wrote, so threads change no result.
class Throng {
public:
    /// Those that are absent are left alone.
    void step(std::span<Pedestrian> pedestrians, const Jobs& jobs);
    /// Of the latest step, by their places among the pedestrians.
    std::vector<std::uint32_t> neighboursOf(std::uint32_t pedestrian) const;

private:
    struct Neighbours {
        std::array<std::uint32_t, Avoidance::mostNeighbours> slots;
        std::array<float, Avoidance::mostNeighbours> shares; ///< Of what the two must give way.
        std::uint8_t count = 0;
        std::uint8_t close = 0; ///< So many, nearest first, may overlap it in this step.
    };

    void arrange(std::span<const Pedestrian> pedestrians, const Jobs& jobs);
    void findNeighbours(std::uint32_t slot);
    void avoid(std::uint32_t slot, Pedestrian& result);
    void separate(std::span<Pedestrian> pedestrians, const Jobs& jobs);
    Vec2 pushOn(std::uint32_t slot, const Pedestrian& own) const;
    /// Never zero, and the opposite of what the other gets.
    Vec2 offsetBetween(const Vec2& from, const Vec2& to, std::uint32_t slot,
                       std::uint32_t other) const;

    SpatialGrid m_grid;
    double m_widest = 0.0;
    std::vector<std::uint32_t> m_slots; ///< By pedestrian. Past the grid's for one who is absent.
    // By slot of the grid, so that neighbours lie together in memory.
    std::vector<double> m_x;
    std::vector<double> m_z;
    std::vector<Pedestrian> m_before;
    std::vector<Neighbours> m_neighbours;
    std::vector<Vec2> m_after;
    /// The slots of those who may overlap.
    std::vector<std::uint32_t> m_pressed;
};

} // namespace sandtable
