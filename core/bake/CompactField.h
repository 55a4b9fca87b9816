#pragma once

#include "bake/FloorField.h"

#include <Recast.h>

namespace sandtable {

/// A tile's floors as Recast's compact heightfield, which is placed so that the tile's own corner
/// is at the origin: Recast loses precision at large coordinates.
class CompactField {
public:
    CompactField(const NavInput& input, const TileFrame& frame, FloorField& floors)
        : m_input(input), m_frame(frame), m_floors(floors) {}

    /// Joins the floors, keeps the agent's radius from every edge, and marks areas and doors.
    Result<void> build(rcContext& context);

    rcCompactHeightfield& recast() { return m_field; }
    /// The voxel that Recast's heights count from.
    int base() const { return m_base; }
    /// Whether no floor is higher than one that it joins.
    bool isLevel() const { return m_isLevel; }
    /// The most stretches of floor that any row has.
    int mostRunsInARow() const;

private:
    Result<void> copyFloors();
    void join(std::size_t column, std::size_t neighbour, int direction);
    /// Gives each walkable floor in a block the area that `change` makes of its own.
    template <class Change>
    void mark(const Block& block, const Change& change);
    void markAreasAndObstacles();
    void markDoors();

    const NavInput& m_input;
    const TileFrame& m_frame;
    FloorField& m_floors;
    rcCompactHeightfield m_field;
    int m_base = 0;
    bool m_isLevel = true;
};

} // namespace sandtable
