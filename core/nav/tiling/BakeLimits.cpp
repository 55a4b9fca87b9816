#include "nav/tiling/BakeLimits.h"

#include "nav/tiling/TileRange.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

constexpr int smallestTile = 16;
constexpr int largestTile = 512;
constexpr int widestRadius = 127; // Recast counts the distance to a wall in half voxels, in a byte.
constexpr double tileBudgetMiB = 128;

Problem refusal(std::string code, std::string message, const std::string& field, double value) {
    const FieldDescriptor& descriptor = *agentTypeDescriptor().field(field);
    return {.code = std::move(code),
            .message = std::move(message),
            .fix = fmt::format("Set the agent type's {} to {}.", descriptor.label,
                               displayText(descriptor, value)),
            .remedy = Remedy{field, value}};
}

/// The finest tidy size that is not below `least`.
double tidySizeFrom(double least) {
    const auto found = std::ranges::find_if(tidyVoxelSizes | std::views::reverse,
                                            [&](double size) { return size >= least; });
    return found == tidyVoxelSizes.rend() ? tidyVoxelSizes.front() : *found;
}

double tidySizeUpTo(double most) {
    const auto* const found =
        std::ranges::find_if(tidyVoxelSizes, [&](double size) { return size <= most; });
    return found == tidyVoxelSizes.end() ? tidyVoxelSizes.back() : *found;
}

double workingMiB(const NavInput& input, const BakeSettings& settings) {
    constexpr double bytesForAFloor = 40; // Ours, Recast's, and its working copies.
    const double side = settings.tileVoxels + (2.0 * settings.borderVoxels());
    return side * side * static_cast<double>(input.terrain.storeys().size()) * bytesForAFloor /
           (1U << 20U);
}

std::size_t tileCount(const NavInput& input, const BakeSettings& settings) {
    std::size_t count = 0;
    for (const TileRange& range : rangesToBake(input.terrain, settings)) {
        count += range.count();
    }
    return count;
}

bool hasFewEnoughTiles(const NavInput& input, const BakeSettings& settings) {
    constexpr std::size_t polygonsInAPlainTile = 8;
    return fitsDetour(tileCount(input, settings), polygonsInAPlainTile);
}

std::optional<Problem> whyNotTheseVoxels(const NavInput& input) {
    const BakeSettings& settings = input.settings;
    const auto refuse = [](std::string message, const std::string& field, double value) {
        return refusal("bake.settings", std::move(message), field, value);
    };
    if (settings.radiusVoxels() > widestRadius) {
        return refuse(fmt::format("The radius is {} voxels, past the limit of {}.",
                                  settings.radiusVoxels(), widestRadius),
                      "voxel_size", tidySizeFrom(settings.radius / widestRadius));
    }
    if (settings.voxelsFor(settings.height) > UINT8_MAX) {
        return refuse(fmt::format("The height is {} voxels, past the limit of {}.",
                                  settings.voxelsFor(settings.height), UINT8_MAX),
                      "voxel_height", tidySizeFrom(settings.height / UINT8_MAX));
    }
    if (settings.voxelHeight > settings.height / 2) {
        return refuse("A voxel is more than half as high as the agent.", "voxel_height",
                      tidySizeUpTo(settings.height / 4));
    }
    if (settings.climb >= settings.height) {
        return refuse("The climb is not less than the height.", "climb",
                      roundTo(settings.height / 4, 1000));
    }
    if (settings.voxelSize > input.terrain.cellSize() + 1e-9) {
        return refuse("A voxel is larger than a cell, so walls could vanish.", "voxel_size",
                      tidySizeUpTo(input.terrain.cellSize() / 2));
    }
    return std::nullopt;
}

Problem tooManyTiles(const NavInput& input) {
    Problem problem = tooLargeForDetour(input.settings, tileCount(input, input.settings));
    const auto suggest = [&](const std::string& field, double value) {
        return refusal(problem.code, problem.message, field, value);
    };
    for (BakeSettings tried = input.settings; tried.tileVoxels < largestTile;) {
        tried.tileVoxels = std::min(2 * tried.tileVoxels, largestTile);
        if (hasFewEnoughTiles(input, tried) && workingMiB(input, tried) <= tileBudgetMiB) {
            return suggest("tile_size", tried.tileVoxels);
        }
    }
    BakeSettings tried = input.settings;
    for (const double size : tidyVoxelSizes | std::views::reverse) {
        tried.voxelSize = size;
        if (size <= input.terrain.cellSize() && hasFewEnoughTiles(input, tried)) {
            return suggest("voxel_size", size);
        }
    }
    problem.fix =
        "Raise both the agent type's Voxel size and its Tile size, or scale the meshes down.";
    problem.remedy.reset();
    return problem;
}

} // namespace

std::optional<Problem> whyNotBake(const NavInput& input) {
    if (auto problem = whyNotTheseVoxels(input)) {
        return problem;
    }
    if (const Box box = input.terrain.footprint();
        glm::clamp(box.min, -maxCoordinate, maxCoordinate) != box.min ||
        glm::clamp(box.max, -maxCoordinate, maxCoordinate) != box.max) {
        return Problem{
            .code = "limit.level_size",
            .message = fmt::format("A mesh reaches more than {} m from the origin.", maxCoordinate),
            .fix = "Move it, or scale it down."};
    }
    if (const double needed = workingMiB(input, input.settings); needed > tileBudgetMiB) {
        BakeSettings tried = input.settings;
        while (workingMiB(input, tried) > tileBudgetMiB) {
            tried.tileVoxels = std::max(tried.tileVoxels / 2, smallestTile);
        }
        return refusal(
            "limit.bake_memory",
            fmt::format("One tile would take {:.0f} MiB to bake, past the limit of {} MiB.", needed,
                        tileBudgetMiB),
            "tile_size", tried.tileVoxels);
    }
    return hasFewEnoughTiles(input, input.settings) ? std::nullopt
                                                    : std::optional(tooManyTiles(input));
}

Problem tooLargeForDetour(const BakeSettings& settings, std::size_t tiles) {
    return refusal(
        "limit.navmesh_size",
        fmt::format(
            "The navmesh needs {} tiles, which with their polygons is more than Detour can number.",
            tiles),
        "voxel_size", tidySizeFrom(settings.voxelSize * 1.5));
}

Problem tooDetailedForRecast(const BakeSettings& settings) {
    return refusal("bake.failed", "A tile has more floors, areas or polygons than Recast can hold.",
                   "tile_size", std::max(settings.tileVoxels / 2, smallestTile));
}

Problem tooTallForRecast(double metres, int voxels) {
    return refusal("limit.navmesh_height",
                   fmt::format("A tile spans {:.0f} m of height, past the limit of {} voxels.",
                               metres, voxels),
                   "voxel_height", tidySizeFrom(metres / (voxels - 4)));
}

} // namespace sandtable
