#include "bake/MeshVoxels.h"

#include "nav/tiling/BakeLimits.h"

#include <Recast.h>
#include <glm/gtc/type_ptr.hpp>

namespace sandtable {
namespace {

// Where spans meet, Recast keeps the higher number, so floor wins over both of these.
constexpr std::uint8_t steepArea = 0;
constexpr std::uint8_t forbiddenArea = 1;

} // namespace

MeshVoxels::MeshVoxels() : m_areas(2) {}
MeshVoxels::~MeshVoxels() = default;

Result<void> MeshVoxels::rasterise(const NavInput& input, const TileFrame& frame,
                                   AreaTable& areas) {
    const BakeSettings& settings = input.settings;
    std::vector<std::pair<Triangle, std::uint8_t>> triangles;
    Box extent;
    for (const PlacedMesh& mesh : input.terrain.meshes()) {
        const bool walkable = !mesh.material.blocksMovement && settings.costOf(mesh.materialId) > 0;
        if (!mesh.bounds.touches(frame.bounds())) {
            continue;
        }
        const std::uint8_t ours =
            walkable ? areas.numberOf(areaOf(settings, mesh.materialId), 0) : 0;
        const auto floor = static_cast<std::uint8_t>(
            std::find(m_areas.begin() + forbiddenArea, m_areas.end(), ours) - m_areas.begin());
        if (floor == m_areas.size()) {
            m_areas.push_back(ours);
        }
        mesh.forEachNear(frame.bounds(), [&](const Triangle& triangle) {
            const Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
            const bool isFloor =
                normal.y > 0 && settings.canWalkUp(glm::length(onGround(normal)) / normal.y);
            triangles.emplace_back(triangle, isFloor || !walkable ? floor : steepArea);
            std::ranges::for_each(triangle, [&](const Vec3& corner) { extent.include(corner); });
        });
    }
    if (triangles.empty()) {
        return {};
    }
    // Recast would clamp higher spans without a word.
    m_base = static_cast<int>(std::floor(extent.min.y / settings.voxelHeight)) - 2;
    if ((extent.max.y / settings.voxelHeight) - m_base >= RC_SPAN_MAX_HEIGHT) {
        return failure(tooTallForRecast(extent.max.y - extent.min.y, RC_SPAN_MAX_HEIGHT));
    }
    if (m_areas.size() > RC_WALKABLE_AREA + 1) {
        return failure(tooDetailedForRecast(settings));
    }

    // Every tile is baked at the origin: Recast loses precision at large coordinates. It rounds a
    // floor up, so half a voxel lower gives the nearest.
    const Vec3 origin = atHeight(frame.pointAt(0, 0), (m_base + 0.5) * settings.voxelHeight);
    const glm::vec3 low(0);
    const glm::vec3 high(atHeight(Vec2(frame.side * frame.voxelSize), extent.max.y + 1 - origin.y));
    rcContext context(false);
    m_field = std::make_unique<rcHeightfield>();
    bool succeeded = rcCreateHeightfield(
        &context, *m_field, frame.side, frame.side, glm::value_ptr(low), glm::value_ptr(high),
        static_cast<float>(frame.voxelSize), static_cast<float>(settings.voxelHeight));
    for (const auto& [triangle, area] : triangles) {
        const std::array<glm::vec3, 3> own{triangle[0] - origin, triangle[1] - origin,
                                           triangle[2] - origin};
        succeeded = succeeded && rcRasterizeTriangle(&context, glm::value_ptr(own[0]),
                                                     glm::value_ptr(own[1]), glm::value_ptr(own[2]),
                                                     area, *m_field, settings.climbVoxels());
    }
    return succeeded ? Result<void>() : failure(tooDetailedForRecast(settings));
}

void MeshVoxels::addSolids(int x, int z, std::vector<VoxelSolid>& solids) const {
    if (isEmpty()) {
        return;
    }
    for (const rcSpan* span = m_field->spans[x + (z * m_field->width)]; span != nullptr;
         span = span->next) {
        const int top = m_base + static_cast<int>(span->smax);
        // Recast rounds an underside down, so it too is now half a voxel low.
        const int bottom = std::min(m_base + static_cast<int>(span->smin) + 1, top);
        solids.push_back({bottom, top, m_areas[span->area], span->area == steepArea});
    }
}

} // namespace sandtable
