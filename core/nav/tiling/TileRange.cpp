#include "nav/tiling/TileRange.h"

namespace sandtable {
namespace {

double borderOf(const BakeSettings& settings) {
    return (settings.borderVoxels() + 1) * settings.voxelSize;
}

/// Visits the items of both lists, apart from those that they start and end with alike. That is
/// just the one that an edit changed, and it also covers a change of order.
template <class Item, class Same, class Visit>
void forEachUnshared(const std::vector<Item>& before, const std::vector<Item>& after,
                     const Same& same, const Visit& visit) {
    std::span<const Item> one = before;
    std::span<const Item> other = after;
    while (!one.empty() && !other.empty() && same(one.back(), other.back())) {
        one = one.first(one.size() - 1);
        other = other.first(other.size() - 1);
    }
    for (std::size_t index = 0; index < std::max(one.size(), other.size()); ++index) {
        if (index < one.size() && index < other.size() && same(one[index], other[index])) {
            continue;
        }
        for (const std::span<const Item> list : {one, other}) {
            if (index < list.size()) {
                visit(list[index]);
            }
        }
    }
}

bool hasSameGrid(const NavInput& before, const NavInput& after) {
    BakeSettings settings = before.settings;
    settings.prunesIslands = after.settings.prunesIslands;
    return settings == after.settings && before.terrain.cellSize() == after.terrain.cellSize() &&
           before.terrain.size() == after.terrain.size() &&
           before.terrain.storeys().size() == after.terrain.storeys().size();
}

} // namespace

TileRange TileRange::under(const Box& box, const BakeSettings& settings, double margin) {
    const auto placeOf = [&](const Vec3& point) {
        const Vec2 place = glm::floor(glm::clamp(onGround(point), -maxCoordinate, maxCoordinate) /
                                      settings.tileSize());
        return TilePlace{static_cast<int>(place.y), static_cast<int>(place.x)};
    };
    return {placeOf(box.min - margin), placeOf(box.max + margin)};
}

std::size_t TileRange::count() const {
    return static_cast<std::size_t>(last.row - first.row + 1) * (last.column - first.column + 1);
}

std::vector<TileRange> rangesToBake(const Terrain& terrain, const BakeSettings& settings) {
    std::vector ranges{
        TileRange::under({Vec3(0.0), atHeight(terrain.size() - 1e-6, 0.0)}, settings)};
    for (const PlacedMesh& mesh : terrain.meshes()) {
        const TileRange range = TileRange::under(mesh.bounds, settings);
        if (std::ranges::none_of(ranges,
                                 [&](const TileRange& other) { return other.covers(range); })) {
            ranges.push_back(range);
        }
    }
    return ranges;
}

TileRange rangeReachedBy(const Block& block, const BakeSettings& settings) {
    // A turned block's corner grows along the diagonal.
    return TileRange::under(block.bounds(), settings, 2 * borderOf(settings));
}

std::optional<std::vector<TileRange>> rangesThatDiffer(const NavInput& before,
                                                       const NavInput& after) {
    if (!hasSameGrid(before, after)) {
        return std::nullopt;
    }
    const BakeSettings& settings = after.settings;
    const Terrain& terrain = after.terrain;
    std::vector<TileRange> ranges;
    const auto add = [&](const TileRange& range) {
        if (ranges.empty() || !ranges.back().covers(range)) {
            ranges.push_back(range);
        }
    };
    for (std::size_t storey = 0; storey < terrain.storeys().size(); ++storey) {
        terrain.storeys()[storey].forEachDifference(
            before.terrain.storeys()[storey], [&](const CellRect& cells) {
                add(TileRange::under(
                    {atHeight(terrain.cornerOf(cells.first), 0.0),
                     atHeight(terrain.cornerOf(cells.last) + terrain.cellSize(), 0.0)},
                    settings, borderOf(settings)));
            });
    }
    const auto addBlockOf = [&](const auto& item) { add(rangeReachedBy(item.block, settings)); };
    forEachUnshared(before.terrain.meshes(), terrain.meshes(), std::equal_to(),
                    [&](const PlacedMesh& mesh) {
                        add(TileRange::under(mesh.bounds, settings, borderOf(settings)));
                    });
    forEachUnshared(before.areas, after.areas, std::equal_to(), addBlockOf);
    forEachUnshared(
        before.doors, after.doors,
        [](const Door& one, const Door& other) {
            return one.id == other.id && one.block == other.block;
        },
        addBlockOf);
    forEachUnshared(before.obstacles, after.obstacles, std::equal_to(), [&](const Block& block) {
        // Their order does not matter, so one that has only changed places in the list is no
        // change.
        if (std::ranges::count(before.obstacles, block) == 0 ||
            std::ranges::count(after.obstacles, block) == 0) {
            add(rangeReachedBy(block, settings));
        }
    });
    return ranges;
}

} // namespace sandtable
