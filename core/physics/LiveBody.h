#pragma once

#include "base/StateArchive.h"
#include "physics/BulletMath.h"
#include "physics/Geometry.h"

namespace sandtable::physics {

/// Bodies begin to touch this near, in metres, and go on touching up to `partingGap`.
inline constexpr double touchingGap = 0.005;
inline constexpr double partingGap = 0.02;
/// A character keeps this far from everything, so that its sweeps start in the clear.
inline constexpr double characterSkin = 0.002;

/// A velocity at the centre of mass, and a spin.
struct Twist {
    Vec3 linear{};
    Vec3 angular{};

    Vec3 at(const Vec3& lever) const { return linear + glm::cross(angular, lever); }
    bool operator==(const Twist&) const = default;
};

/// The turn about a vector by its length in radians, and back.
Quat turnBy(const Vec3& vector);
Vec3 vectorOf(const Quat& turn);

void archivePlace(StateArchive& archive, Transform& place);

/// A body in a world. What a step without dynamic bodies reads comes first, to share cache lines.
struct LiveBody {
    static constexpr std::uint32_t unlisted = UINT32_MAX;

    LiveBody(BodyId name, const BodyDefinition& given, GeometryPointer shared);

    bool isDynamic() const { return motion == Motion::Dynamic; }
    bool isCharacter() const { return motion == Motion::Character; }
    /// Whether `moveTo` moves it.
    bool isLed() const { return motion == Motion::Kinematic || motion == Motion::Walker; }
    bool isAwake() const { return isDynamic() && !isAsleep; }
    /// Whether it moves of itself in this step, and so wakes what it touches.
    bool isStirring() const { return !isDynamic() && unhindered() != Twist(); }
    /// By their motions and groups.
    bool meets(const LiveBody& other) const;

    /// A character's capsule is upright however it is turned.
    Transform solidPlace() const { return isCharacter() ? Transform{place.position} : place; }
    Vec3 centre() const { return place.toLevel(layout.frame.position); }
    Box bounds() const { return boundsIn(toBullet(solidPlace()), geometry->bounds()); }
    /// How it would move in this step if it met nothing.
    Twist unhindered() const { return isCharacter() ? Twist{aim} : twist; }
    /// The change of spin that an angular impulse gives.
    Vec3 spinFrom(const Vec3& impulse) const;

    void wake() {
        isAsleep = false;
        stillSeconds = 0;
    }
    void archive(StateArchive& archive);
    /// Brings any state within what a run can reach, and leaves such a state alone.
    void bound();

    BodyId id;
    Motion motion;
    bool hasTarget = false;
    std::uint32_t ledSlot = unlisted;
    Vec3 leafCentre{};
    Transform place;
    Transform target;
    Twist twist;

    btDbvtNode* leaf = nullptr;
    BodyDefinition definition;
    GeometryPointer geometry;
    MassLayout layout; ///< Only a dynamic body's is filled in.

    Vec3 force{};
    Vec3 torque{};
    double stillSeconds = 0.0;
    bool isAsleep = false;

    // Of a character.
    Vec3 wish{};
    Vec3 thrown{}; ///< The velocity that falls and impulses gave it.
    bool isGrounded = false;
    BodyId ground = levelBody;
    double footing = 0.0; ///< How far above its feet it touches the ground.

    // Within one step.
    Vec3 aim{};     ///< The velocity at which a character shoves.
    Transform next; ///< Where a dynamic body is going.
};

} // namespace sandtable::physics
