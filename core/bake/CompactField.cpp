#include "bake/CompactField.h"

#include "nav/tiling/BakeLimits.h"

#include <RecastAlloc.h>

namespace sandtable {
namespace {

/// Recast frees it with the field.
template <class T>
T* allocateForRecast(std::size_t count) {
    void* memory = rcAlloc(sizeof(T) * count, RC_ALLOC_PERM);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return static_cast<T*>(memory);
}

// Recast's directions.
constexpr int towardsWest = 0;
constexpr int towardsNorth = 3;

} // namespace

Result<void> CompactField::build(rcContext& context) {
    if (Result<void> copied = copyFloors(); !copied) {
        return copied;
    }
    const auto side = static_cast<std::size_t>(m_frame.side);
    for (std::size_t z = 0; z < side; ++z) {
        for (std::size_t x = 0, column = z * side; x < side; ++x, ++column) {
            if (m_floors.starts[column] == m_floors.starts[column + 1]) {
                continue;
            }
            if (x > 0) {
                join(column, column - 1, towardsWest);
            }
            if (z > 0) {
                join(column, column - side, towardsNorth);
            }
        }
    }
    markAreasAndObstacles();
    const int radius = m_input.settings.radiusVoxels();
    const bool eroded = radius == 0 || rcErodeWalkableArea(&context, radius, m_field);
    markDoors();
    return eroded && !m_floors.areas.hasOverflowed()
               ? Result<void>()
               : failure(tooDetailedForRecast(m_input.settings));
}

Result<void> CompactField::copyFloors() {
    const BakeSettings& settings = m_input.settings;
    const std::vector<VoxelFloor>& floors = m_floors.floors;
    const auto [lowest, highest] = std::ranges::minmax(floors, {}, &VoxelFloor::height);
    constexpr int tallest = UINT16_MAX - 512; // Recast adds the headroom to heights of 16 bits.
    m_base = lowest.height - 1;
    if (highest.height - m_base > tallest) {
        return failure(tooTallForRecast((highest.height - m_base) * settings.voxelHeight, tallest));
    }
    const std::size_t columns = m_floors.starts.size() - 1;
    m_field.width = m_field.height = m_frame.side;
    m_field.spanCount = static_cast<int>(floors.size());
    m_field.walkableHeight = settings.voxelsFor(settings.height);
    m_field.walkableClimb = settings.climbVoxels();
    m_field.cs = static_cast<float>(settings.voxelSize);
    m_field.ch = static_cast<float>(settings.voxelHeight);
    m_field.bmin[0] = m_field.bmin[2] = -static_cast<float>(settings.borderVoxels()) * m_field.cs;
    m_field.cells = allocateForRecast<rcCompactCell>(columns);
    m_field.spans = allocateForRecast<rcCompactSpan>(floors.size());
    m_field.areas = allocateForRecast<unsigned char>(floors.size());
    std::uint32_t mostFloors = 0;
    for (std::size_t column = 0; column < columns; ++column) {
        const std::uint32_t count = m_floors.starts[column + 1] - m_floors.starts[column];
        m_field.cells[column] = {m_floors.starts[column] & 0xffffffU, count & 0xffU};
        mostFloors = std::max(mostFloors, count);
    }
    constexpr unsigned unconnected = 0xffffff;
    for (std::size_t index = 0; index < floors.size(); ++index) {
        m_field.spans[index] = {static_cast<unsigned short>(floors[index].height - m_base), 0,
                                unconnected, floors[index].room};
        m_field.areas[index] = floors[index].area;
    }
    return mostFloors < RC_NOT_CONNECTED && floors.size() <= 0xffffffU
               ? Result<void>()
               : failure(tooDetailedForRecast(settings));
}

inline void CompactField::join(std::size_t column, std::size_t neighbour, int direction) {
    const std::vector<std::uint32_t>& starts = m_floors.starts;
    for (std::uint32_t own = starts[column]; own < starts[column + 1]; ++own) {
        const VoxelFloor& floor = m_floors.floors[own];
        for (std::uint32_t other = starts[neighbour]; other < starts[neighbour + 1]; ++other) {
            const VoxelFloor& beside = m_floors.floors[other];
            if (floor.height != beside.height) {
                const int sharedRoom =
                    std::min(floor.height + floor.room, beside.height + beside.room) -
                    std::max(floor.height, beside.height);
                const bool isTall = std::min(floor.room, beside.room) == UINT8_MAX;
                if (std::abs(floor.height - beside.height) > std::max(floor.step, beside.step) ||
                    (sharedRoom < m_field.walkableHeight && !isTall)) {
                    continue;
                }
                m_isLevel = false;
            }
            rcSetCon(m_field.spans[own], direction, static_cast<int>(other - starts[neighbour]));
            rcSetCon(m_field.spans[other], (direction + 2) % 4,
                     static_cast<int>(own - starts[column]));
            break;
        }
    }
}

template <class Change>
void CompactField::mark(const Block& block, const Change& change) {
    const Box box = block.bounds();
    if (block.size.y < 0 || !box.touches(m_frame.bounds())) {
        return;
    }
    const auto voxelAt = [&](const Vec3& point) {
        return glm::ivec2(glm::clamp((onGround(point) - m_frame.pointAt(0, 0)) / m_frame.voxelSize,
                                     0.0, m_frame.side - 1.0));
    };
    const glm::ivec2 first = voxelAt(box.min);
    const glm::ivec2 last = voxelAt(box.max);
    std::array<std::optional<std::uint8_t>, UINT8_MAX + 1> changed{std::uint8_t{RC_NULL_AREA}};
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const std::size_t column = x + (static_cast<std::size_t>(z) * m_frame.side);
            for (std::uint32_t floor = m_floors.starts[column]; floor < m_floors.starts[column + 1];
                 ++floor) {
                const double height = m_floors.floors[floor].height * m_input.settings.voxelHeight;
                if (block.contains(atHeight(m_frame.pointAt(x + 0.5, z + 0.5), height))) {
                    std::optional<std::uint8_t>& area = changed[m_field.areas[floor]];
                    m_field.areas[floor] =
                        area ? *area : area.emplace(change(m_field.areas[floor]));
                }
            }
        }
    }
}

void CompactField::markAreasAndObstacles() {
    const auto cutOut = [this](Block block) {
        // Any thinner, and it could lie between the voxels' centres.
        block.size.x = std::max(block.size.x, 1.42 * m_frame.voxelSize);
        block.size.z = std::max(block.size.z, 1.42 * m_frame.voxelSize);
        mark(block, [](std::uint8_t) { return std::uint8_t{RC_NULL_AREA}; });
    };
    AreaTable& table = m_floors.areas;
    for (const AreaVolume& volume : m_input.areas) {
        const Block floor = m_input.floorCoveredBy(volume.block);
        if (const NavArea area = areaOf(m_input.settings, volume.material); area.cost > 0) {
            mark(floor, [&](std::uint8_t old) { return table.numberOf(area, table.slope(old)); });
        } else {
            cutOut(floor);
        }
    }
    for (const Block& obstacle : m_input.obstacles) {
        cutOut(m_input.floorBlockedBy(obstacle, 0.0));
    }
}

// A door's floor gets polygons of its own, so that opening or closing it needs no bake.
void CompactField::markDoors() {
    AreaTable& table = m_floors.areas;
    for (const Door& door : m_input.doors) {
        const double margin = std::max(m_input.settings.radius, m_frame.voxelSize);
        mark(m_input.floorBlockedBy(door.block, margin), [&](std::uint8_t old) {
            NavArea area = table.area(old);
            area.doors.push_back(door.id);
            return table.numberOf(area, table.slope(old));
        });
    }
}

int CompactField::mostRunsInARow() const {
    int most = 0;
    for (std::size_t z = 0, side = m_frame.side; z < side; ++z) {
        const std::span<const std::uint32_t> starts =
            std::span(m_floors.starts).subspan(z * side, side + 1);
        int runs = 0;
        for (std::size_t x = 0; x < side; ++x) {
            for (std::uint32_t floor = starts[x]; floor < starts[x + 1]; ++floor) {
                const int west = rcGetCon(m_field.spans[floor], towardsWest);
                runs += west == RC_NOT_CONNECTED ||
                                m_field.areas[starts[x - 1] + west] != m_field.areas[floor]
                            ? 1
                            : 0;
            }
        }
        most = std::max(most, runs);
    }
    return most;
}

} // namespace sandtable
