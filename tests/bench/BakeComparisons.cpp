#include "app/threads/ThreadPool.h"
#include "bake/Bake.h"
#include "nav/mesh/MeshSearch.h"
#include "tests/bench/Comparison.h"
#include "tests/bench/StockRecast.h"
#include "tests/support/Rooms.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Up to the point where paths can use it, like the baseline.
MeshSearch bakeForPaths(const Terrain& terrain, const Jobs& jobs,
                        const NavMesh* previous = nullptr) {
    return MeshSearch(bakeNavMesh({terrain, roomsSettings()}, {jobs}, previous).value());
}

double totalLength(MeshSearch& search, const Queries& queries) {
    double total = 0;
    for (const auto& [from, to] : queries) {
        const Path path = search.findPath(from, to);
        if (path.status != PathStatus::Complete) {
            throw std::runtime_error("Our mesh has no path where the baseline's has.");
        }
        total += path.length();
    }
    return total;
}

struct BakeWorkload {
    // One search on both meshes, so that a difference in length comes from the bake.
    std::string check(const Jobs& jobs) const {
        const Queries queries = longQueries(terrain, 200);
        MeshSearch search = bakeForPaths(terrain, jobs);
        MeshSearch onStock(
            std::make_shared<NavMesh>(BakedTiles{search.mesh()->input(), tilesOf(*stock.bake())}));
        const double ratio = totalLength(search, queries) / totalLength(onStock, queries);
        std::string finding =
            fmt::format("{} open cells; mean path length {:.4f} of the baseline's",
                        terrain.cells().countPaints().back(), ratio);
        if (std::abs(ratio - 1) > 0.01) {
            throw std::runtime_error(finding);
        }
        return finding;
    }

    Terrain terrain = makeRooms(256);
    StockRecast stock{terrain};
};

struct RebakeWorkload {
    // The stroke is where four tiles meet, which is the most that it can touch.
    RebakeWorkload() {
        CellGrid cells = before.cells();
        cells.fill({{255, 255}, {257, 257}}, Id("floor"));
        after = Terrain(cells, 1.0, roomsMaterials());
    }

    MeshSearch rebake() const { return bakeForPaths(after, Jobs(), mesh.get()); }

    std::string check() const {
        const NavTiles tiles = rebake().mesh()->tiles();
        if (!std::ranges::equal(
                tiles, bakeForPaths(after, Jobs()).mesh()->tiles(),
                [](const auto& one, const auto& other) { return *one == *other; })) {
            throw std::runtime_error("A rebake differs from a full bake.");
        }
        const auto fresh = std::ranges::count_if(tiles, [&](const TilePointer& tile) {
            return findTile(mesh->tiles(), tile->place) != tile;
        });
        return fmt::format("{} of {} tiles baked again, equal to a full bake", fresh, tiles.size());
    }

    Terrain before = makeRooms(512);
    NavMeshPointer mesh = bakeForPaths(before, Jobs()).mesh();
    Terrain after;
};

struct PathWorkload {
    PathWorkload() { ours.measureLandmarks(Jobs()); }

    std::string check() {
        const double ratio = totalLength(ours, queries) / stock.totalLength(queries);
        std::size_t searched = 0;
        for (const auto& [from, to] : queries) {
            searched += ours.findPath(from, to).searched;
        }
        std::string finding = fmt::format(
            "all {} reach the goal after {} nodes on average; mean length {:.4f} of the baseline's",
            queries.size(), searched / queries.size(), ratio);
        if (ratio > 1) {
            throw std::runtime_error(finding);
        }
        return finding;
    }

    Terrain terrain = makeRooms(512);
    Queries queries = longQueries(terrain, 500);
    MeshSearch ours = bakeForPaths(terrain, Jobs());
    StockPaths stock{StockRecast(terrain).bake()};
};

} // namespace

std::vector<Comparison> bakeComparisons() {
    const Lazy<BakeWorkload> bake;
    const auto on = [&](const std::string& name, const std::shared_ptr<Jobs>& jobs) {
        return Comparison{name, [=] { bakeForPaths(bake->terrain, *jobs); },
                          [=] { bake->stock.bake(); }, [=] { return bake->check(*jobs); }};
    };
    const Lazy<RebakeWorkload> rebake;
    const Lazy<PathWorkload> paths;
    return {on("bake", std::make_shared<Jobs>()),
            on("bake_threads", std::make_shared<ThreadPool>(2)),
            {"rebake", [=] { rebake->rebake(); }, [=] { bakeForPaths(rebake->after, Jobs()); },
             [=] { return rebake->check(); }},
            {"navmesh_path", [=] { totalLength(paths->ours, paths->queries); },
             [=] { paths->stock.totalLength(paths->queries); }, [=] { return paths->check(); }}};
}

} // namespace sandtable
