#include "motion/Walker.h"

#include <algorithm>

namespace sandtable {
namespace {

MoveStatus failureFor(PathStatus status) {
    if (status == PathStatus::Unreachable) {
        return MoveStatus::Unreachable;
    }
    return status == PathStatus::OffMesh ? MoveStatus::OffMesh : MoveStatus::OutOfBudget;
}

/// A path on the grid runs between the middles of cells. From anywhere in the first cell to
/// anywhere in the last, its end legs cross the same cells.
void joinGridEnds(Path& path, const Vec3& from, const Vec3& to, const Terrain& terrain) {
    const auto moveEnd = [&](Vec3& end, const Vec3& wanted) {
        if (terrain.cellAt(onGround(end)) == terrain.cellAt(onGround(wanted))) {
            end = atHeight(onGround(wanted), end.y);
        }
    };
    if (path.points.size() == 1) {
        path.points.push_back(path.points.front());
    }
    if (path.links.empty() || path.links.front().end != 1) {
        moveEnd(path.points.front(), from);
    }
    if (path.links.empty() || path.links.back().end + 1 != path.points.size()) {
        moveEnd(path.points.back(), to);
    }
}

} // namespace

PathRequest pathRequestOf(const Fields& navigation) {
    return {.space = valueNamed<PathSpace>(pathSpaceNames, navigation.get<std::string>("on")),
            .waypoints = navigation.get<Id>("waypoints"),
            .options = {
                {valueNamed<Algorithm>(algorithmNames, navigation.get<std::string>("algorithm")),
                 static_cast<std::size_t>(navigation.get<std::int32_t>("search_budget"))}}};
}

Walker::Walker(const Fields& navigation)
    : m_topSpeed(navigation.get<double>("top_speed")),
      m_acceleration(navigation.get<double>("acceleration")),
      m_turnRate(navigation.get<double>("turn_rate")), m_search(pathRequestOf(navigation)) {}

void Walker::request(const MoveRequest& move, const Vec3& position, PathFinder& paths) {
    PathRequest search = m_search;
    search.from = m_isOnLink ? m_corners[m_nextCorner] : position;
    search.to = move.goal;
    search.options.allowPartial = move.allowPartial;
    Path path = paths.findPath(search);
    if (path.points.empty()) {
        halt(failureFor(path.status));
        return;
    }
    if (search.space == PathSpace::Grid) {
        joinGridEnds(path, search.from, search.to, paths.mesh()->input().terrain);
    }
    m_move = move;
    m_status = MoveStatus::Moving;
    const double shortfall =
        path.status == PathStatus::Partial ? glm::distance(path.points.back(), move.goal) : 0.0;
    m_isPartial = path.status == PathStatus::Partial;
    follow(path, position);
    shorten(move.stopDistance - shortfall, position);
    m_distanceLeft = 0.0;
    for (std::size_t corner = 0; corner < m_corners.size(); ++corner) {
        m_distanceLeft += lengthTo(corner, corner == 0 ? position : m_corners[corner - 1]);
    }
}

void Walker::displaced(const Vec3& position, PathFinder& paths) {
    m_isOnLink = false;
    if (m_status == MoveStatus::Moving) {
        replan(position, paths);
    } else {
        halt(m_status);
    }
}

void Walker::follow(const Path& path, const Vec3& position) {
    m_corners.assign(m_isOnLink ? 1 : 0, m_isOnLink ? Vec3(m_corners[m_nextCorner]) : position);
    m_legs.assign(m_corners.size(), Leg::Link);
    m_nextCorner = 0;
    const std::size_t offset = m_corners.size();
    m_corners.insert(m_corners.end(), path.points.begin(), path.points.end());
    m_legs.resize(m_corners.size(), Leg::Walk);
    for (const PathLink& link : path.links) {
        m_legs[offset + link.end] = link.kind == LinkKind::Teleport ? Leg::Teleport : Leg::Link;
    }
    // The floor's own height is a little off the line that the actor was walking.
    if (offset == 0 && m_corners.size() > 1 && m_legs[1] == Leg::Walk &&
        glm::distance(onGround(position), onGround(m_corners.front())) < 1e-6) {
        m_corners.erase(m_corners.begin());
        m_legs.erase(m_legs.begin());
    }
}

void Walker::shorten(double distance, const Vec3& position) {
    while (distance > 0 && !m_corners.empty() && m_legs.back() == Leg::Walk) {
        const Vec3 before = m_corners.size() > 1 ? m_corners[m_corners.size() - 2] : position;
        const double leg = glm::distance(before, m_corners.back());
        if (leg > distance) {
            m_corners.back() = glm::mix(m_corners.back(), before, distance / leg);
            return;
        }
        distance -= leg;
        m_corners.pop_back();
        m_legs.pop_back();
    }
}

double Walker::lengthTo(std::size_t corner, const Vec3& from) const {
    return m_legs[corner] == Leg::Teleport ? 0.0 : glm::distance(from, m_corners[corner]);
}

void Walker::halt(MoveStatus status) {
    m_status = status;
    m_corners.resize(m_isOnLink ? m_nextCorner + 1 : 0);
    m_legs.resize(m_corners.size());
    if (!m_isOnLink) {
        m_nextCorner = 0;
        m_distanceLeft = m_speed = 0.0;
    }
}

bool Walker::isAffectedBy(const Box& place, const Vec3& position) const {
    if (m_status != MoveStatus::Moving || m_isPartial) {
        return m_status == MoveStatus::Moving;
    }
    Vec3 from = position;
    return std::ranges::any_of(cornersAhead(), [&](const Vec3& corner) {
        return place.isCrossedBy(std::exchange(from, corner), corner);
    });
}

void Walker::step(Pose& pose, double seconds) {
    m_teleported = false;
    if (!cornersAhead().empty()) {
        pose.forward = turnedTowards(pose.forward, cornersAhead().front() - pose.position,
                                     m_turnRate * seconds);
    } else if (m_status == MoveStatus::Arrived || m_status == MoveStatus::Partial) {
        // So that a chaser keeps facing whom it caught, or cannot get at.
        const bool isTold = m_move.finalFacing != Vec3(0.0);
        pose.forward =
            turnedTowards(pose.forward, isTold ? m_move.finalFacing : m_move.goal - pose.position,
                          m_turnRate * seconds);
    }
    const double wantedSpeed = std::min(m_move.speed, m_topSpeed);
    if (m_status != MoveStatus::Moving) {
        if (m_isOnLink) {
            advance(pose.position, wantedSpeed * seconds);
            halt(m_status);
        }
        return;
    }
    const double change = m_acceleration * seconds;
    // The fastest from which it can stop in time, slowing by `change` on each whole tick.
    const double brakingSpeed =
        std::sqrt((2 * m_acceleration * m_distanceLeft) + (change * change / 4)) - (change / 2);
    m_speed += std::clamp(std::min(wantedSpeed, brakingSpeed) - m_speed, -change, change);
    const double distance = m_speed * seconds;
    const bool arrives = distance >= m_distanceLeft - 1e-9;
    advance(pose.position, arrives ? std::numeric_limits<double>::infinity() : distance);
    m_distanceLeft -= distance;
    if (arrives) {
        halt(m_isPartial ? MoveStatus::Partial : MoveStatus::Arrived);
    }
}

void Walker::advance(Vec3& position, double distance) {
    for (; m_nextCorner < m_corners.size(); ++m_nextCorner) {
        const double gap = lengthTo(m_nextCorner, position);
        if (gap > distance) {
            position += (m_corners[m_nextCorner] - position) * (distance / gap);
            m_isOnLink = m_legs[m_nextCorner] == Leg::Link;
            return;
        }
        m_teleported = m_teleported || m_legs[m_nextCorner] == Leg::Teleport;
        position = m_corners[m_nextCorner];
        distance -= gap;
    }
    m_isOnLink = false;
}

void Walker::archive(StateArchive& archive) {
    archive(m_status, m_move, m_isPartial, m_isOnLink, m_nextCorner, m_distanceLeft, m_speed);
    archive.list(m_corners);
    archive.list(m_legs);
}

} // namespace sandtable
