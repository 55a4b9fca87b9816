#include "nav/mesh/Scatter.h"

#include "base/Random.h"

#include <unordered_set>

namespace sandtable {
namespace {

/// The part of a convex polygon in which `sign` times the coordinate is at most `limit`.
std::vector<Vec2> cutOff(const std::vector<Vec2>& polygon, int axis, double sign, double limit) {
    std::vector<Vec2> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec2& from = polygon[index];
        const Vec2& to = polygon[(index + 1) % polygon.size()];
        const double fromBeyond = (sign * from[axis]) - limit;
        const double toBeyond = (sign * to[axis]) - limit;
        if (fromBeyond <= 0) {
            kept.push_back(from);
        }
        if ((fromBeyond <= 0) != (toBeyond <= 0)) {
            kept.push_back(glm::mix(from, to, fromBeyond / (fromBeyond - toBeyond)));
        }
    }
    return kept;
}

/// Polygons, cut down to the square around a circle on the ground, to draw points from.
class Scatter {
public:
    Scatter(const Vec2& centre, double radius) : m_centre(centre), m_radius(radius) {}

    /// False if none of it is in the square.
    bool add(const NavMesh::Polygon& polygon) {
        std::vector<Vec2> outline(polygon.shape->corners);
        for (int corner = 0; corner < polygon.shape->corners; ++corner) {
            outline[corner] = onGround(polygon.corner(corner));
        }
        for (const int axis : {0, 1}) {
            for (const double sign : {-1.0, 1.0}) {
                outline = cutOff(outline, axis, sign, (sign * m_centre[axis]) + m_radius);
            }
        }
        for (std::size_t index = 2; index < outline.size(); ++index) {
            const Vec2 first = outline[index - 1] - outline[0];
            const Vec2 second = outline[index] - outline[0];
            const double before = m_pieces.empty() ? 0.0 : m_pieces.back().areaSoFar;
            m_pieces.push_back(
                {&polygon, outline[0], first, second, before + std::abs(cross(first, second))});
        }
        return !outline.empty();
    }

    /// Nothing if what is inside the circle is too little to hit.
    std::optional<Vec3> draw(std::uint64_t seed) const {
        constexpr int tries = 32;
        SplitMix64 random(seed);
        const auto fraction = [&] {
            return std::ldexp(static_cast<double>(random.next() >> 11U), -53);
        };
        for (int attempt = 0; attempt < tries && !m_pieces.empty(); ++attempt) {
            const Piece& piece = *std::ranges::lower_bound(
                m_pieces, fraction() * m_pieces.back().areaSoFar, {}, &Piece::areaSoFar);
            Vec2 along{fraction(), fraction()};
            along = along.x + along.y > 1 ? 1.0 - along : along;
            const Vec2 point =
                piece.corner + (piece.firstEdge * along.x) + (piece.secondEdge * along.y);
            if (glm::distance(point, m_centre) <= m_radius) {
                return piece.polygon->lift(point);
            }
        }
        return std::nullopt;
    }

private:
    struct Piece {
        const NavMesh::Polygon* polygon;
        Vec2 corner;
        Vec2 firstEdge;
        Vec2 secondEdge;
        double areaSoFar;
    };

    Vec2 m_centre;
    double m_radius;
    std::vector<Piece> m_pieces;
};

} // namespace

Vec3 randomPointNear(const NavMesh& mesh, const MeshPoint& from, double radius,
                     std::uint64_t seed) {
    Scatter scatter(onGround(from.point), radius);
    std::vector<PolygonIndex> queue{from.polygon};
    std::unordered_set<PolygonIndex> seen{from.polygon};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (!scatter.add(mesh.polygon(queue[next]))) {
            continue;
        }
        for (const Portal& portal : mesh.portalsOf(queue[next])) {
            if (mesh.canCross(portal) && seen.insert(portal.to).second) {
                queue.push_back(portal.to);
            }
        }
    }
    return scatter.draw(seed).value_or(from.point);
}

} // namespace sandtable
