#include "bake/explain/Passage.h"

#include "bake/TileBaker.h"
#include "nav/tiling/BakeLimits.h"
#include "nav/tiling/TileRange.h"

namespace sandtable {
namespace {

bool opens(const NavInput& input, const Passage& passage, const Jobs& jobs) {
    constexpr std::size_t mostTiles = 256;
    const TileRange range =
        TileRange::under(passage.extent, input.settings, doubtfulWidth(input.settings));
    if (range.count() > mostTiles) {
        return false;
    }
    const int columns = range.last.column - range.first.column + 1;
    NavTiles tiles(range.count());
    jobs.run(tiles.size(), [&](std::size_t index) {
        const auto number = static_cast<int>(index);
        tiles[index] = bakeTile(input, {range.first.row + (number / columns),
                                        range.first.column + (number % columns)})
                           .value_or(nullptr);
    });
    std::erase(tiles, nullptr);
    MeshSearch search(std::make_shared<NavMesh>(BakedTiles{input, std::move(tiles)}));
    return hasShortWay(search, passage);
}

} // namespace

bool hasShortWay(MeshSearch& search, const Passage& passage) {
    constexpr std::size_t plenty = 2000;
    const Path path =
        search.findPath(passage.sides[0], passage.sides[1], {.search = {.budget = plenty}});
    return path.status == PathStatus::Complete && path.length() < (2 * passage.length) + 2;
}

void findRemedies(const NavInput& input, ClosedDoorway::Cause cause,
                  std::span<std::pair<ClosedDoorway, Passage>> found, const WorkContext& work) {
    const bool isWidth = cause == ClosedDoorway::Cause::RadiusRounding;
    std::vector<std::pair<ClosedDoorway, Passage>*> closed;
    for (auto& entry : found) {
        if (entry.first.cause == cause) {
            closed.push_back(&entry);
        }
    }
    std::size_t mostOpened = 0;
    NavInput trial = input;
    double& size = isWidth ? trial.settings.voxelSize : trial.settings.voxelHeight;
    const double present = size;
    for (const double finer : tidyVoxelSizes) {
        size = finer;
        if (finer >= present || mostOpened == closed.size() || whyNotBake(trial) ||
            work.cancel.stop_requested()) {
            continue;
        }
        auto opened = closed;
        std::erase_if(opened, [&](const auto* entry) {
            return (isWidth && 2 * trial.settings.radiusVoxels() * finer >= entry->first.gap) ||
                   !opens(trial, entry->second, work.jobs);
        });
        for (auto* entry : opened.size() > mostOpened ? opened : decltype(opened)()) {
            entry->first.remedy = {isWidth ? "voxel_size" : "voxel_height", finer};
        }
        mostOpened = std::max(mostOpened, opened.size());
    }
}

} // namespace sandtable
