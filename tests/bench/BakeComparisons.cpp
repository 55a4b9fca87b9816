#include "app/threads/ThreadPool.h"
#include "nav/Bake.h"
#include "nav/PathFinder.h"
#include "tests/bench/Comparison.h"
#include "tests/bench/Rooms.h"
#include "tests/bench/StockRecast.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct BakeWorkload {
    /// Up to the point where paths can use it, like the baseline.
    PathFinder bake(const Jobs& jobs) const {
        return PathFinder(
            bakeNavMesh(terrain, {.radius = 0.4, .voxelSize = 0.25, .tileVoxels = 64}, {jobs})
                .value());
    }

    std::string check(const Jobs& jobs) const {
        PathFinder paths = bake(jobs);
        const auto stockMesh = stock.bake();
        double ours = 0;
        double theirs = 0;
        for (const auto& [from, to] : longQueries(terrain, 200)) {
            const Path path = paths.findPath(from, to);
            if (path.status != PathStatus::Complete) {
                throw std::runtime_error("Our mesh has no path where the baseline's has.");
            }
            ours += path.length();
            theirs += StockRecast::pathLength(*stockMesh, from, to);
        }
        std::string finding =
            fmt::format("{} open cells; mean path length {:.4f} of the baseline's",
                        terrain.cells().countPaints().back(), ours / theirs);
        if (std::abs((ours / theirs) - 1) > 0.01) {
            throw std::runtime_error(finding);
        }
        return finding;
    }

    Terrain terrain = makeRooms(256);
    StockRecast stock{terrain};
};

} // namespace

std::vector<Comparison> bakeComparisons() {
    const auto workload = std::make_shared<BakeWorkload>();
    const auto on = [&](const std::string& name, const std::shared_ptr<Jobs>& jobs) {
        return Comparison{name, [=] { workload->bake(*jobs); }, [=] { workload->stock.bake(); },
                          [=] { return workload->check(*jobs); }};
    };
    return {on("bake", std::make_shared<Jobs>()),
            on("bake_threads", std::make_shared<ThreadPool>(2))};
}

} // namespace sandtable
