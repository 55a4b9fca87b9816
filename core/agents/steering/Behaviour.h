#pragma once

#include "base/ActorStore.h"
#include "base/StateArchive.h"
#include "sandtable/steering.h"

namespace sandtable {

inline steering::Vector steeringVector(const Vec3& vector) {
    return {vector.x, vector.z};
}

inline Vec3 levelVector(const steering::Vector& vector) {
    return {vector.x, 0.0, vector.z};
}

/// What a running steering node asks for. It acts on every tick, however seldom the brain thinks.
struct Behaviour {
    enum class Kind : std::uint8_t {
        Seek,
        Flee,
        Arrive,
        Pursue,
        Evade,
        Wander,
        StayNear,
        FollowRoute,
        AvoidWalls,
        AvoidObstacles,
        FollowLeader,
        KeepFormation,
        Flock
    };

    Kind kind = Kind::Seek;
    std::uint32_t node = 0;
    double weight = 1.0;
    std::int32_t priority = 0;
    double speed = 0.0; ///< 0 for one that only deflects.
    Vec3 point{};
    ActorIndex other = 0;
    double amount = 0.0;      ///< The kind's own distance, time or rate of turning.
    std::uint32_t choice = 0; ///< A flock, a formation, the leg of a route, or the way to turn.

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, kind, node, weight, priority, speed, point, other, amount, choice);
        if (kind == Kind::Flock) {
            archive.renumber("flocks", choice);
        }
    }
};

} // namespace sandtable
