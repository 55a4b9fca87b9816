#include "bake/Bake.h"

#include "bake/TileBaker.h"
#include "nav/tiling/BakeLimits.h"
#include "nav/tiling/TileRange.h"

#include <atomic>

namespace sandtable {
namespace {

/// Those in both `ranges` and `within`, row by row.
std::vector<TilePlace> placesIn(const std::vector<TileRange>& ranges,
                                const std::vector<TileRange>& within) {
    std::vector<TilePlace> places;
    for (const TileRange& range : ranges) {
        for (const auto& [first, last] : within) {
            for (int row = std::max(range.first.row, first.row);
                 row <= std::min(range.last.row, last.row); ++row) {
                for (int column = std::max(range.first.column, first.column);
                     column <= std::min(range.last.column, last.column); ++column) {
                    places.push_back({row, column});
                }
            }
        }
    }
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    return places;
}

/// `old`, with `fresh`, which may be null, at each of `places`.
NavTiles withReplaced(const NavTiles& old, const std::vector<TilePlace>& places,
                      const NavTiles& fresh) {
    NavTiles tiles;
    tiles.reserve(old.size() + places.size());
    auto next = old.begin();
    for (std::size_t index = 0; index < places.size(); ++index) {
        for (; next != old.end() && (*next)->place <= places[index]; ++next) {
            if ((*next)->place != places[index]) {
                tiles.push_back(*next);
            }
        }
        if (fresh[index]) {
            tiles.push_back(fresh[index]);
        }
    }
    tiles.insert(tiles.end(), next, old.end());
    return tiles;
}

Result<NavTiles> bakeTiles(const NavInput& input, const std::vector<TilePlace>& places,
                           const WorkContext& work) {
    NavTiles tiles(places.size());
    std::vector<std::unique_ptr<Problem>> problems(places.size());
    std::atomic<std::size_t> done = 0;
    work.jobs.run(places.size(), [&](std::size_t index) {
        if (work.cancel.stop_requested()) {
            return;
        }
        if (Result<TilePointer> tile = bakeTile(input, places[index])) {
            tiles[index] = std::move(*tile);
        } else {
            problems[index] = std::make_unique<Problem>(tile.error());
        }
        if (work.progress) {
            work.progress(++done, places.size());
        }
    });
    if (work.cancel.stop_requested()) {
        return failure({.code = "bake.cancelled", .message = "The bake was cancelled."});
    }
    const auto failed =
        std::ranges::find_if(problems, [](const auto& problem) { return problem != nullptr; });
    return failed == problems.end() ? Result<NavTiles>(std::move(tiles)) : failure(**failed);
}

/// With no spawn on the mesh, all of it stays.
NavTiles withoutUnreachedIslands(const NavMeshPointer& whole) {
    const NavMeshPointer mesh = withOpenDoors(whole);
    std::vector<PolygonIndex> seeds;
    for (const Vec3& spawn : mesh->input().spawns) {
        if (const auto place = mesh->locate(spawn)) {
            seeds.push_back(place->polygon);
        }
    }
    const std::vector<bool> reached = mesh->islands().reachedFrom(seeds);
    NavTiles tiles;
    PolygonIndex polygon = 0;
    for (const TilePointer& tile : mesh->tiles()) {
        std::vector<bool> keeps(tile->polygons.size());
        for (std::vector<bool>::reference keep : keeps) {
            keep = seeds.empty() || reached[mesh->islands().of(polygon++)];
        }
        const auto kept = std::ranges::count(keeps, true);
        if (kept > 0) {
            tiles.push_back(
                kept == std::ssize(keeps) ? tile : std::make_shared<NavTile>(tile->keeping(keeps)));
        }
    }
    return tiles;
}

} // namespace

Result<NavMeshPointer> bakeNavMesh(NavInput input, const WorkContext& work,
                                   const NavMesh* previous) {
    if (auto problem = whyNotBake(input)) {
        return failure(std::move(*problem));
    }
    const std::vector<TileRange> all = rangesToBake(input.terrain, input.settings);
    const NavTiles* old = previous != nullptr ? previous->baked().unpruned.get() : nullptr;
    const auto changed = old != nullptr ? rangesThatDiffer(previous->input(), input) : std::nullopt;
    const std::vector<TilePlace> places = placesIn(changed.value_or(all), all);
    const Result<NavTiles> fresh = bakeTiles(input, places, work);
    if (!fresh) {
        return failure(fresh.error());
    }
    NavTiles tiles = withReplaced(changed && old != nullptr ? *old : NavTiles(), places, *fresh);
    // A mesh that has moved leaves tiles behind, beyond where there can be floor now.
    std::erase_if(tiles, [&](const TilePointer& tile) {
        return std::ranges::none_of(
            all, [&](const TileRange& range) { return range.contains(tile->place); });
    });
    if (!fitsDetour(tiles)) {
        return failure(tooLargeForDetour(input.settings, tiles.size()));
    }
    const auto unpruned = std::make_shared<const NavTiles>(tiles);
    NavMeshPointer mesh =
        std::make_shared<NavMesh>(BakedTiles{std::move(input), std::move(tiles), unpruned});
    if (!mesh->settings().prunesIslands) {
        return mesh;
    }
    return std::make_shared<const NavMesh>(
        BakedTiles{mesh->input(), withoutUnreachedIslands(mesh), unpruned});
}

NavMeshPointer carve(const NavMeshPointer& base, const NavMesh& present,
                     std::vector<Block> obstacles, const Jobs& jobs) {
    NavInput input = base->input();
    input.obstacles = std::move(obstacles);
    input.doors = present.input().doors;
    input.links = present.input().links;
    const std::vector<TileRange> all = rangesToBake(input.terrain, input.settings);
    const std::vector<TilePlace> places =
        placesIn(rangesThatDiffer(present.input(), input).value_or(all), all);
    NavTiles fresh(places.size());
    std::vector<TileRange> reached(input.obstacles.size());
    std::ranges::transform(input.obstacles, reached.begin(), [&](const Block& block) {
        return rangeReachedBy(block, input.settings);
    });
    jobs.run(places.size(), [&](std::size_t index) {
        // The base tile, where it will do, since a bake would bring back what was pruned from it.
        fresh[index] = findTile(base->tiles(), places[index]);
        if (fresh[index] && std::ranges::any_of(reached, [&](const TileRange& range) {
                return range.contains(places[index]);
            })) {
            fresh[index] = bakeTile(input, places[index]).value_or(fresh[index]);
        }
    });
    return std::make_shared<NavMesh>(
        BakedTiles{std::move(input), withReplaced(present.tiles(), places, fresh)});
}

} // namespace sandtable
