#pragma once

#include "sim/World.h"

namespace sandtable {

enum class Heat : std::uint8_t {
    Presence,  ///< Seconds spent there by actors that can move.
    Exposure,  ///< Seconds in sight, for each actor that could have seen someone standing there.
    Deaths,    ///< Of actors with Health.
    Congestion ///< Seconds that walkers lost there, against the speed that they wished for.
};

/// Amounts on a grid over the level, seen from above.
struct HeatGrid {
    int columns = 0;
    int rows = 0;
    double side = 1.0;         ///< Of a square, in metres.
    Vec2 corner{};             ///< That with the least x and z.
    std::vector<float> values; ///< Row by row.

    Vec2 centreOf(int column, int row) const { return corner + ((Vec2(column, row) + 0.5) * side); }
    /// Null off the grid.
    float* at(const Vec3& place);
    /// Takes the shape of the first that it is given.
    void add(const HeatGrid& other);
};

class HeatMap {
public:
    /// With a `team`, only its actors count.
    HeatMap(Heat heat, Id team) : m_heat(heat), m_team(std::move(team)) {}

    /// After each step.
    void note(const World& world);
    const HeatGrid& grid() const { return m_grid; }

private:
    void add(const Vec3& place, double amount);
    void noteDeaths(const World& world);
    void noteView(const World& world, ActorIndex viewer, double seconds);
    static double shareOfTimeLost(const World& world, ActorIndex actor);

    Heat m_heat;
    Id m_team;
    HeatGrid m_grid;
    std::map<ActorIndex, Vec3> m_mortals; ///< As they stood after the step before.
};

} // namespace sandtable
