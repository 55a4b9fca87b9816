// What a walker is told, and its state. WalkerStep.cpp moves it.
#include "motion/Walker.h"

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

Walker::Walker(std::shared_ptr<const Gait> gait, const Pose& pose)
    : m_pose(pose), m_gait(std::move(gait)) {
    reset();
}

void Walker::request(const MoveRequest& move) {
    // A graph that asks over and over would otherwise keep a settled crowd churning.
    if (m_status == MoveStatus::Arrived && m_isHemmedIn && move == m_move) {
        return;
    }
    if (std::exchange(m_status, MoveStatus::Moving) != MoveStatus::Moving) {
        m_heldSeconds = m_jamSeconds = m_leastLeft = m_setbacks = 0.0;
    }
    m_move = move;
    m_isNewErrand = true;
    m_home.reset();
    m_wantsPath = true;
    if (m_gait->flies) {
        follow({PathStatus::Complete, {move.goal}});
    }
}

void Walker::steer(const Vec3& velocity, const Vec3& forward) {
    if (m_status != MoveStatus::Moving && !m_way.isOnLink()) {
        m_isSteered = true;
        m_home.reset();
        m_steered = onGround(velocity);
        m_pose.forward = m_isAimed ? m_pose.forward : forward;
        m_restFacing = {};
    }
}

void Walker::face(const Vec3& direction, double turnRate, double seconds) {
    m_pose.forward =
        turnedTowards(m_pose.forward, direction, std::min(turnRate, m_gait->turnRate) * seconds);
    m_restFacing = {};
    m_isAimed = true;
}

void Walker::shove(const Vec2& velocity) {
    constexpr double fastest = 20.0;
    if (!keepsToPath()) {
        m_velocity += noLongerThan(velocity, fastest);
        m_isDeflected = true;
        m_home.reset();
    }
}

void Walker::changeGait(std::shared_ptr<const Gait> gait) {
    m_gait = std::move(gait);
    m_footing.lose();
    reset();
    m_wantsPath = m_isNewErrand = m_status == MoveStatus::Moving && !m_gait->flies;
}

void Walker::put(const Pose& pose) {
    m_pose = pose;
    m_way.clear();
    m_home.reset();
    m_footing.lose();
    m_velocity = m_status == MoveStatus::Moving ? m_velocity : Vec2(0.0);
    m_restFacing = {};
    reset();
    if (m_status == MoveStatus::Moving) {
        request(MoveRequest(m_move));
    }
}

PathRequest Walker::pathRequest() const {
    PathRequest search = m_gait->search;
    search.from = m_way.isOnLink() ? m_way.next() : m_pose.position;
    search.to = m_move.goal;
    search.options.allowPartial = m_move.allowPartial;
    return search;
}

void Walker::follow(Path path) {
    if (path.points.empty()) {
        halt(failureFor(path.status));
        return;
    }
    if (m_gait->search.space == PathSpace::Grid && !m_gait->flies) {
        joinGridEnds(path, pathRequest().from, m_move.goal, m_gait->mesh().input().terrain);
    }
    m_wantsPath = m_isDeflected = false;
    m_isPartial = path.status == PathStatus::Partial;
    const double shortfall = m_isPartial ? glm::distance(path.points.back(), m_move.goal) : 0.0;
    const auto lengthLeft = [this] {
        return m_way.isEmpty() ? 0.0 : m_way.lengthFrom(m_pose.position);
    };
    const double before = lengthLeft();
    m_way.follow(path, m_pose.position, m_move.stopDistance - shortfall);
    // A path for a new goal, or a changed mesh, is no progress, and no setback.
    m_leastLeft += std::exchange(m_isNewErrand, false) ? lengthLeft() - before : 0.0;
}

void Walker::changeMesh(const NavMesh& before) {
    if (!m_gait->flies) {
        m_footing.changeMesh(before, m_gait->mesh(), m_pose.position);
    }
}

void Walker::noteChange(const Box& place) {
    if (m_status != MoveStatus::Moving || m_gait->flies) {
        return;
    }
    const bool isCrossed = m_way.isCrossedBy(place, m_pose.position);
    if (m_isPartial || isCrossed) {
        m_wantsPath = m_isNewErrand = true;
    }
    // No wall would stop it while it waits.
    if (isCrossed && keepsToPath()) {
        m_way.end();
    }
}

void Walker::reset() {
    if (!m_gait->flies) {
        m_footing.refind(m_gait->mesh(), m_pose.position);
    }
}

void Walker::arrive() {
    halt(m_isPartial ? MoveStatus::Partial : MoveStatus::Arrived);
    // So that a chaser faces whom it caught, or cannot get at.
    constexpr double tooCloseToFace = 0.01;
    const bool isTold = m_move.finalFacing != Vec3(0.0);
    const Vec2 offset = onGround(isTold ? m_move.finalFacing : m_move.goal - m_pose.position);
    m_restFacing = glm::length(offset) > tooCloseToFace ? offset : Vec2(0.0);
}

void Walker::halt(MoveStatus status) {
    m_status = status;
    m_wantsPath = m_isHemmedIn = m_isBetweenWalls = false;
    m_restFacing = {};
    m_way.end();
}

void Walker::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_pose.position, m_pose.forward, m_velocity, m_status, m_wantsPath,
                   m_isNewErrand, m_isPartial, m_isDeflected, m_hasTurnedBack, m_isCrowded,
                   m_isPassed, m_metWall, m_isHemmedIn, m_isBetweenWalls, m_steps, m_way,
                   m_leastLeft, m_setbacks, m_heldSeconds, m_jamSeconds, m_move, m_home,
                   m_restFacing, isQueued);
    if (archive.isRestoring()) {
        m_footing.lose();
    }
}

} // namespace sandtable
