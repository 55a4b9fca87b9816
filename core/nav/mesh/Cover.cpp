#include "nav/mesh/Cover.h"

namespace sandtable {
namespace {

bool hidesACroucher(const NavMesh& mesh, const Vec3& feet, const Vec2& outward) {
    const BakeSettings& settings = mesh.settings();
    const Vec3 eye = feet + Vec3(0.0, settings.height * 0.45, 0.0);
    const Vec3 beyond =
        eye + atHeight(outward * (settings.reach() + (2 * settings.voxelSize)), 0.0);
    return mesh.input().terrain.clearFraction(eye, beyond) < 1;
}

/// Whether the first of the mesh that is above a point is the top of something.
bool isUnderATop(const PlacedMesh& mesh, const Vec3& point) {
    const Vec3 sky = atHeight(onGround(point), std::max(mesh.bounds.max.y, point.y) + 1);
    const double clear = mesh.clearFraction(point, sky);
    const Vec3 hit = glm::mix(point, sky, clear);
    bool isTop = false;
    mesh.forEachNear({hit - 1e-3, hit + 1e-3}, [&](const Triangle& triangle) {
        const auto& [a, b, c] = triangle;
        const Vec3 normal = glm::cross(b - a, c - a);
        const bool holdsHit = std::abs(glm::dot(normal, hit - a)) < 1e-3 * glm::length(normal);
        isTop = isTop || (clear < 1 && holdsHit && normal.y > 0);
    });
    return isTop;
}

/// One of those of the island with the most floor.
PolygonIndex mainlandOf(const NavMesh& mesh) {
    std::vector<double> areas(mesh.islands().count());
    PolygonIndex found = 0;
    for (PolygonIndex index = 0; index < mesh.polygons().size(); ++index) {
        double& area = areas[mesh.islands().of(index)];
        area += mesh.polygon(index).groundArea();
        found = area > areas[mesh.islands().of(found)] ? index : found;
    }
    return found;
}

/// Meshes are hollow to the bake, so a pillar or a ramp has floor within it. Being cut off tells
/// that from the floor under a deck of one face, and the top above it from a locked room.
bool isInsideASolid(const NavMesh& mesh, PolygonIndex index, PolygonIndex mainland) {
    const Vec3 waist = mesh.polygon(index).centre() + Vec3(0.0, mesh.settings().height / 2, 0.0);
    return !mesh.islands().reaches(mainland, index) &&
           std::ranges::any_of(mesh.input().terrain.meshes(), [&](const PlacedMesh& placed) {
               return isUnderATop(placed, waist);
           });
}

/// The middles of equal parts of a wall.
std::vector<CoverPoint> coverAlong(const NavMesh& mesh, const NavMesh::Polygon& polygon,
                                   const std::pair<Vec2, Vec2>& wall, double spacing) {
    const auto& [from, to] = wall;
    const double length = glm::distance(from, to);
    std::vector<CoverPoint> points;
    // Shorter ones only round a corner off.
    if (length < 2 * mesh.settings().radius) {
        return points;
    }
    const Vec2 right = rightOf(to - from) / length;
    const Vec2 outward = glm::dot(right, from - onGround(polygon.centre())) > 0 ? right : -right;
    const int parts = std::max(static_cast<int>(length / spacing), 1);
    for (int part = 0; part < parts; ++part) {
        const Vec3 feet = polygon.lift(glm::mix(from, to, (part + 0.5) / parts));
        if (hidesACroucher(mesh, feet, outward)) {
            points.push_back({feet, std::round(facingOf(atHeight(outward, 0.0)))});
        }
    }
    return points;
}

} // namespace

std::vector<CoverPoint> findCover(const NavMesh& mesh, double spacing, std::size_t most) {
    std::vector<CoverPoint> found;
    const PolygonIndex mainland = mainlandOf(mesh);
    for (PolygonIndex index = 0; index < mesh.polygons().size(); ++index) {
        if (isInsideASolid(mesh, index, mainland)) {
            continue;
        }
        for (const std::pair<Vec2, Vec2>& wall : mesh.wallsOf(index)) {
            for (const CoverPoint& point : coverAlong(mesh, mesh.polygon(index), wall, spacing)) {
                // The two sides of one pillar are near, but are cover from different ways.
                const auto isAlike = [&](const CoverPoint& other) {
                    return glm::distance(point.position, other.position) < spacing - 1e-6 &&
                           std::abs(std::remainder(point.facing - other.facing, 360.0)) < 60;
                };
                if (found.size() <= most && std::ranges::none_of(found, isAlike)) {
                    found.push_back(point);
                }
            }
        }
    }
    return found;
}

} // namespace sandtable
