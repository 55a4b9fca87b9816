#include "nav/mesh/Corridor.h"

#include <ranges>

namespace sandtable {
namespace {

const Vec2& endOf(const Portal& portal, bool isLeft) {
    return isLeft ? portal.left : portal.right;
}

bool bendsAt(const Vec2& before, const Vec2& corner, const Vec2& after) {
    const Vec2 chord = glm::abs(after - before);
    return std::abs(cross(corner - before, after - before)) > 1e-9 * (chord.x + chord.y) ||
           glm::dot(corner - before, after - corner) < 0;
}

/// A point of the floor under a leg: how far along it, from 0 to 1, and how high.
using Sample = std::pair<double, double>;

void sampleEdges(const Triangle& triangle, const Vec2& from, const Vec2& leg,
                 std::vector<Sample>& samples) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3& one = triangle[corner];
        const Vec3 edge = triangle[(corner + 1) % 3] - one;
        const double angle = cross(leg, onGround(edge));
        if (std::abs(angle) > 1e-12) {
            const double along = cross(onGround(one) - from, onGround(edge)) / angle;
            const double across = cross(onGround(one) - from, leg) / angle;
            if (along > 1e-6 && along < 1 - 1e-6 && across >= -1e-6 && across <= 1 + 1e-6) {
                samples.emplace_back(along, one.y + (edge.y * across));
            }
        }
    }
}

/// Douglas and Peucker's: keeps, between the two ends, the samples without which the line would be
/// further than `tolerance` from the floor.
void keepNeeded(std::span<const Sample> samples, double tolerance, std::vector<Sample>& kept) {
    const auto [firstAlong, firstHeight] = samples.front();
    const double span = std::max(samples.back().first - firstAlong, 1e-12);
    std::size_t worst = 0;
    double furthest = tolerance;
    for (std::size_t index = 1; index + 1 < samples.size(); ++index) {
        const double line = std::lerp(firstHeight, samples.back().second,
                                      (samples[index].first - firstAlong) / span);
        if (const double error = std::abs(samples[index].second - line); error > furthest) {
            furthest = error;
            worst = index;
        }
    }
    if (worst > 0) {
        keepNeeded(samples.first(worst + 1), tolerance, kept);
        kept.push_back(samples[worst]);
        keepNeeded(samples.subspan(worst), tolerance, kept);
    }
}

} // namespace

void Corridor::cross(const Portal& portal) {
    if (!m_portals.empty() && m_portals.back()->from == portal.to) {
        m_portals.pop_back(); // A polygon is convex, so leaving it to come back gains nothing.
    } else {
        m_portals.push_back(&portal);
    }
}

void Corridor::pullTight() {
    // Each shortens the line. A long one over open floor needs most.
    constexpr int mostRounds = 256;
    findCorners();
    for (int round = 0; round < mostRounds && goRoundOpenCorners(); ++round) {
        findCorners();
    }
}

// The funnel: the two bounds close in portal by portal, and where one would pass the other, that
// other is a corner.
void Corridor::findCorners() {
    m_corners.clear();
    const Portal last{m_end, m_end};
    Vec2 apex = onGround(m_start.point);
    std::array<Corner, 2> bounds{Corner{apex, 0, true}, Corner{apex, 0, false}};
    for (std::size_t index = 0; index <= m_portals.size(); ++index) {
        const Portal& portal = index < m_portals.size() ? *m_portals[index] : last;
        // From on a portal the funnel is a half plane, and rounding could turn that inside out.
        if (bounds[0].at == apex && bounds[1].at == apex && index < m_portals.size() &&
            distanceToLine(portal.left, portal.right, apex) < 1e-7) {
            continue;
        }
        for (const bool isLeft : {true, false}) {
            Corner& own = bounds[isLeft ? 0 : 1];
            const Corner other = bounds[isLeft ? 1 : 0];
            const Vec2 next = endOf(portal, isLeft) - apex;
            const double inwards = isLeft ? -1.0 : 1.0;
            if (inwards * sandtable::cross(own.at - apex, next) < 0) {
                continue;
            }
            if (inwards * sandtable::cross(other.at - apex, next) <= 0) {
                own = {endOf(portal, isLeft), index, isLeft};
                continue;
            }
            m_corners.push_back(other);
            apex = bounds[0].at = bounds[1].at = other.at;
            index = other.portal;
            break;
        }
    }
    dropStraightCorners();
}

void Corridor::dropStraightCorners() {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < m_corners.size(); ++index) {
        const Vec2 before = kept == 0 ? onGround(m_start.point) : m_corners[kept - 1].at;
        const Vec2 after = index + 1 < m_corners.size() ? m_corners[index + 1].at : m_end;
        if (bendsAt(before, m_corners[index].at, after)) {
            m_corners[kept++] = m_corners[index];
        }
    }
    m_corners.resize(kept);
}

std::vector<const Portal*> Corridor::otherWayRound(const Corner& corner, PolygonIndex from,
                                                   PolygonIndex to) const {
    constexpr std::size_t mostAtAVertex = 32;
    std::vector<const Portal*> way;
    for (PolygonIndex polygon = from; polygon != to; polygon = way.back()->to) {
        const std::span<const Portal> portals = m_mesh->portalsOf(polygon);
        const auto next = std::ranges::find(portals, corner.at, [&](const Portal& portal) {
            return endOf(portal, !corner.isLeft);
        });
        if (next == portals.end() || !m_mesh->canCross(*next) ||
            m_mesh->polygon(next->to).cost != costOfMetre() || way.size() == mostAtAVertex) {
            return {};
        }
        way.push_back(&*next);
    }
    return way;
}

bool Corridor::goRoundOpenCorners() {
    bool moved = false;
    std::size_t untouched = m_portals.size(); // From the end, so that earlier indices stay true.
    for (const Corner& corner : m_corners | std::views::reverse) {
        if (corner.portal >= untouched) {
            continue;
        }
        const auto meets = [&](std::size_t portal) {
            return endOf(*m_portals[portal], corner.isLeft) == corner.at;
        };
        std::size_t begin = corner.portal;
        std::size_t end = begin + 1;
        while (begin > 0 && meets(begin - 1)) {
            --begin;
        }
        while (end < untouched && meets(end)) {
            ++end;
        }
        const std::vector<const Portal*> way =
            otherWayRound(corner, m_portals[begin]->from, m_portals[end - 1]->to);
        if (!way.empty()) {
            const auto gap = m_portals.erase(m_portals.begin() + static_cast<std::ptrdiff_t>(begin),
                                             m_portals.begin() + static_cast<std::ptrdiff_t>(end));
            m_portals.insert(gap, way.begin(), way.end());
            untouched = begin;
            moved = true;
        }
    }
    if (moved) {
        for (const Portal* portal : std::exchange(m_portals, {})) {
            cross(*portal);
        }
    }
    return moved;
}

double Corridor::addTo(Path& path) const {
    path.walkTo(m_start.point);
    double length = 0.0;
    std::size_t first = 0;
    const auto addLeg = [&](const Vec2& to, std::size_t last) {
        const Vec3 point = m_mesh->polygon(polygonBefore(last)).lift(to);
        length += glm::distance(onGround(path.points.back()), to);
        addSlopeChanges(path, point, std::exchange(first, last), last);
        path.walkTo(point);
    };
    for (const Corner& corner : m_corners) {
        addLeg(corner.at, corner.portal);
    }
    addLeg(m_end, m_portals.size());
    return length;
}

void Corridor::addSlopeChanges(Path& path, const Vec3& to, std::size_t first,
                               std::size_t last) const {
    const Vec3 from = path.points.back();
    std::vector<Sample> samples;
    for (std::size_t portal = first; portal <= last; ++portal) {
        const NavMesh::Polygon& polygon = m_mesh->polygon(polygonBefore(portal));
        for (const Triangle& triangle : polygon.isLevel ? std::span<const Triangle>()
                                                        : polygon.tile->surfaceOf(*polygon.shape)) {
            sampleEdges(triangle, onGround(from), onGround(to - from), samples);
        }
    }
    if (samples.empty()) {
        return;
    }
    samples.insert(samples.end(), {{0.0, from.y}, {1.0, to.y}});
    std::ranges::sort(samples);
    std::vector<Sample> kept;
    keepNeeded(samples, m_mesh->settings().voxelHeight * 0.75, kept);
    for (const auto& [along, height] : kept) {
        path.walkTo(atHeight(glm::mix(onGround(from), onGround(to), along), height));
    }
}

} // namespace sandtable
