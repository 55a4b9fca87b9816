#include "nav/Bake.h"

#include "nav/TileBaker.h"

#include <fmt/format.h>

#include <atomic>

namespace sandtable {
namespace {

using TilePointer = std::shared_ptr<const NavTile>;

tl::unexpected<Problem> tooLargeForDetour(std::size_t tiles) {
    return failure({.code = "limit.navmesh_size",
                    .message = fmt::format("The navmesh needs {} tiles, which with their polygons "
                                           "is more than Detour can number.",
                                           tiles),
                    .fix = "Raise the agent type's voxel size or tile size."});
}

TilePointer findTile(const NavMeshData* mesh, int column, int row) {
    if (mesh == nullptr) {
        return nullptr;
    }
    const auto place = [](const TilePointer& tile) { return std::pair(tile->row, tile->column); };
    const auto found = std::ranges::lower_bound(mesh->tiles, std::pair(row, column), {}, place);
    return found != mesh->tiles.end() && place(*found) == std::pair(row, column) ? *found : nullptr;
}

} // namespace

Result<NavMeshData> bakeNavMesh(const Terrain& terrain, const BakeSettings& settings,
                                const WorkContext& work, const NavMeshData* previous) {
    // Recast counts the distance to a wall in half voxels, in one byte.
    constexpr int widestRadius = 127;
    if (settings.radiusVoxels() > widestRadius) {
        return failure({.code = "bake.settings",
                        .message = fmt::format("The radius is {} voxels, past the limit of {}.",
                                               settings.radiusVoxels(), widestRadius),
                        .fix = "Raise the agent type's voxel size."});
    }
    const Vec2 tileCounts = glm::ceil(terrain.size() / settings.tileSize());
    const auto columns = static_cast<std::size_t>(tileCounts.x);
    const std::size_t total = columns * static_cast<std::size_t>(tileCounts.y);
    constexpr std::size_t polygonsInAPlainTile = 8;
    if (!fitsDetour(total, polygonsInAPlainTile)) {
        return tooLargeForDetour(total);
    }

    NavMeshData mesh{settings, std::vector<TilePointer>(total)};
    std::atomic<std::size_t> done = 0;
    std::atomic<bool> failed = false;
    work.jobs.run(total, [&](std::size_t index) {
        if (failed || work.cancel.stop_requested()) {
            return;
        }
        const auto column = static_cast<int>(index % columns);
        const auto row = static_cast<int>(index / columns);
        const TileBaker baker(terrain, settings, column, row);
        if (TilePointer old = findTile(previous, column, row);
            old && old->inputHash == baker.inputHash()) {
            mesh.tiles[index] = std::move(old);
        } else if (baker.hasFloor()) {
            if (std::optional<NavTile> tile = baker.bake()) {
                mesh.tiles[index] = std::make_shared<NavTile>(std::move(*tile));
            } else {
                failed = true;
            }
        }
        if (work.progress) {
            work.progress(++done, total);
        }
    });
    if (work.cancel.stop_requested()) {
        return failure({.code = "bake.cancelled", .message = "The bake was cancelled."});
    }
    if (failed) {
        return failure({.code = "bake.failed",
                        .message = "A navmesh tile is too detailed for Recast.",
                        .fix = "Lower the agent type's tile size."});
    }
    std::erase_if(mesh.tiles, [](const auto& tile) { return !tile || tile->polygons.empty(); });
    if (!fitsDetour(mesh.tiles.size(), mesh.mostPolygonsInATile())) {
        return tooLargeForDetour(mesh.tiles.size());
    }
    return mesh;
}

} // namespace sandtable
