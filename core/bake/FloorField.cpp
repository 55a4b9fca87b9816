#include "bake/FloorField.h"

#include "bake/MeshVoxels.h"

namespace sandtable {
namespace {

class FloorFinder {
public:
    FloorFinder(const NavInput& input, const TileFrame& frame, FloorField& field)
        : m_terrain(input.terrain), m_settings(input.settings), m_frame(frame), m_field(field),
          m_headroom(m_settings.voxelsFor(m_settings.height)),
          m_lowHeadroom(m_settings.voxelsFor(m_settings.lowHeadroom)),
          m_climb(m_settings.climbVoxels()) {}

    void run(const MeshVoxels& meshes) {
        const int side = m_frame.side;
        std::vector<int> columns(side);
        for (int x = 0; x < side; ++x) {
            columns[x] = m_terrain.cellAt(m_frame.pointAt(x + 0.5, 0)).column;
        }
        m_field.starts.reserve((static_cast<std::size_t>(side) * side) + 1);
        m_field.floors.reserve(static_cast<std::size_t>(side) * side);
        std::optional<int> lastRow;
        bool rowVaries = false;
        for (int z = 0; z < side; ++z) {
            const int row = m_terrain.cellAt(m_frame.pointAt(0, z + 0.5)).row;
            if (std::exchange(lastRow, row) == row && !rowVaries) {
                repeatColumns(side);
                continue;
            }
            rowVaries = !meshes.isEmpty();
            bool varies = false;
            for (int x = 0; x < side; ++x) {
                if (x > 0 && columns[x] == columns[x - 1] && !varies && meshes.isEmpty()) {
                    repeatColumns(1);
                    continue;
                }
                m_solids.clear();
                varies = addCellSolids({columns[x], row}, m_frame.pointAt(x + 0.5, z + 0.5));
                rowVaries = rowVaries || varies;
                meshes.addSolids(x, z, m_solids);
                addFloors();
            }
        }
        m_field.starts.push_back(static_cast<std::uint32_t>(m_field.floors.size()));
    }

private:
    /// Over level cells, most columns are the same as their neighbours.
    void repeatColumns(std::size_t count) {
        std::vector<std::uint32_t>& starts = m_field.starts;
        std::vector<VoxelFloor>& floors = m_field.floors;
        const std::size_t firstColumn = starts.size() - count;
        const std::uint32_t first = starts[firstColumn];
        const auto added = static_cast<std::uint32_t>(floors.size() - first);
        starts.resize(starts.size() + count);
        for (std::size_t column = firstColumn; column < firstColumn + count; ++column) {
            starts[column + count] = starts[column] + added;
        }
        floors.resize(floors.size() + added);
        std::copy_n(floors.begin() + first, added, floors.begin() + first + added);
    }

    int voxelAt(double height) const {
        return static_cast<int>(std::floor((height / m_settings.voxelHeight) + 0.5 + 1e-9));
    }

    /// Whether they differ from place to place in the cell.
    bool addCellSolids(Cell cell, const Vec2& point) {
        bool varies = false;
        for (const Storey& storey : m_terrain.storeys()) {
            const CellShape& shape = storey.shapeAt(cell);
            if (!shape.material.exists) {
                continue;
            }
            VoxelSolid solid{voxelAt(shape.bottom), voxelAt(shape.floor + shape.wall()),
                             areaOfShape(shape)};
            if (shape.isRamp()) {
                // The height of the voxel's low edge: Recast gives a corner its highest
                // neighbour's.
                const double rise =
                    glm::length(shape.climb) * m_frame.voxelSize / m_terrain.cellSize();
                const Vec2 within = (point - m_terrain.cornerOf(cell)) / m_terrain.cellSize();
                solid.top =
                    voxelAt(std::max(shape.floorAt(within) - (rise / 2), shape.lowestFloor()) +
                            shape.wall());
                solid.step = m_settings.voxelsFor(rise) + 1;
                varies = true;
            }
            m_solids.push_back(solid);
        }
        return varies;
    }

    std::uint8_t areaOfShape(const CellShape& shape) {
        if (shape.material.blocksMovement) {
            return 0;
        }
        if (&shape != std::exchange(m_lastShape, &shape)) {
            const bool walkable =
                m_settings.costOf(shape.materialId) > 0 &&
                m_settings.canWalkUp(glm::length(shape.climb) / m_terrain.cellSize());
            const Vec2 uphill = glm::sign(shape.climb);
            m_lastArea = walkable
                             ? m_field.areas.numberOf(areaOf(m_settings, shape.materialId),
                                                      static_cast<int>(uphill.x + (2 * uphill.y)))
                             : 0;
        }
        return m_lastArea;
    }

    /// What the top of two solids that touch is like.
    void mergeInto(VoxelSolid& solid, const VoxelSolid& other) const {
        const bool otherIsHigher =
            std::pair(other.top, other.area != 0) > std::pair(solid.top, solid.area != 0);
        const VoxelSolid lower = otherIsHigher ? solid : other;
        const int bottom = solid.bottom;
        solid = otherIsHigher ? other : solid;
        solid.bottom = bottom;
        if (solid.isSteep && lower.area != 0 && solid.top - lower.top <= m_climb) {
            solid.area = lower.area; // The side of a kerb or a stair.
            solid.isSteep = false;
        }
    }

    void addFloors() {
        m_field.starts.push_back(static_cast<std::uint32_t>(m_field.floors.size()));
        std::ranges::sort(m_solids, {}, [](const VoxelSolid& solid) {
            return std::tie(solid.bottom, solid.top, solid.area);
        });
        for (auto next = m_solids.begin(); next != m_solids.end();) {
            VoxelSolid solid = *next++;
            // Also what hangs so low over a floor that it can be stepped onto.
            while (next != m_solids.end() &&
                   (next->bottom <= solid.top ||
                    (next->isSteep && next->top - solid.top <= m_climb))) {
                mergeInto(solid, *next++);
            }
            const int room =
                std::min(next == m_solids.end() ? UINT8_MAX : next->bottom - solid.top, UINT8_MAX);
            if (solid.area == 0 || room < m_headroom) {
                continue;
            }
            if (room < m_lowHeadroom) {
                solid.area = m_field.areas.numberOf({.isLow = true}, 0);
            }
            const int step = std::min(std::max(solid.step, m_climb), m_headroom - 1);
            m_field.floors.push_back({solid.top, static_cast<std::uint8_t>(room), solid.area,
                                      static_cast<std::uint8_t>(step)});
        }
    }

    const Terrain& m_terrain;
    const BakeSettings& m_settings;
    const TileFrame& m_frame;
    FloorField& m_field;
    int m_headroom;
    int m_lowHeadroom;
    int m_climb;
    std::vector<VoxelSolid> m_solids;
    const CellShape* m_lastShape = nullptr;
    std::uint8_t m_lastArea = 0;
};

} // namespace

std::uint8_t AreaTable::numberOf(const NavArea& area, int slope) {
    const auto found = std::ranges::find_if(
        m_entries, [&](const auto& entry) { return entry.second == slope && entry.first == area; });
    const auto index = static_cast<std::size_t>(found - m_entries.begin());
    if (index == UINT8_MAX) {
        m_overflowed = true;
        return 0;
    }
    if (found == m_entries.end()) {
        m_entries.emplace_back(area, slope);
    }
    return static_cast<std::uint8_t>(index + 1);
}

NavArea areaOf(const BakeSettings& settings, const Id& material) {
    const double cost = settings.costOf(material);
    return {cost == 1.0 ? Id() : material, cost};
}

Result<FloorField> findFloors(const NavInput& input, const TileFrame& frame) {
    FloorField field;
    MeshVoxels meshes;
    return meshes.rasterise(input, frame, field.areas).map([&] {
        FloorFinder(input, frame, field).run(meshes);
        return std::move(field);
    });
}

} // namespace sandtable
