#pragma once

#include "bundle/PhysicsDescriptors.h"
#include "physics/Shape.h"

#include <functional>
#include <optional>

namespace sandtable {

/// The caller chooses it. Whatever has an order goes by it.
using BodyId = std::uint32_t;

/// Stands for the floors, walls and meshes of the level, all as one.
inline constexpr BodyId levelBody = UINT32_MAX;

/// A bit for each collision group. Two bodies meet if each one's mask has the other's group.
using GroupMask = std::uint32_t;
inline constexpr GroupMask allGroups = UINT32_MAX;

enum class Motion : std::uint8_t {
    Static,
    Kinematic, ///< Goes where `moveTo` takes it, and nothing holds it back.
    Dynamic,
    /// An upright capsule that goes as `drive` asks, as far as the level and other bodies let it.
    /// It falls, climbs steps, rides on what it stands on, and shoves dynamic bodies.
    Character,
    /// Goes where `moveTo` takes it, and meets dynamic bodies alone. It shoves them with its mass:
    /// a kinematic body would press a crate through a wall.
    Walker
};

struct BodyDefinition {
    Shape shape;
    Motion motion = Motion::Dynamic;
    double mass = 1.0;
    Surface surface;
    GroupMask group = 1;
    GroupMask mask = allGroups; ///< Whatever it is, the body meets the level.

    // Of a dynamic body.
    bool isContinuous = false; ///< Swept at any speed. Others are swept up to 0.5 m a step.
    bool staysUpright = false;
    double drag = 0.0; ///< Speed and spin decay by a factor of e^-drag in a second.

    double gravityScale = 1.0; ///< Also of a character.

    // Of a character.
    double stepHeight = 0.35;
    double steepestSlope = 45.0; ///< In degrees. It slides down anything steeper.
};

/// Holds a dynamic body to another body, or to the level. The two no longer collide.
struct JointDefinition {
    enum class Kind : std::uint8_t { Fixed, Hinge };

    Kind kind = Kind::Hinge;
    BodyId other = levelBody;
    // In the body's own space.
    Vec3 anchor{};
    Vec3 axis{0.0, 1.0, 0.0};

    // Of a hinge. Angles are in degrees, anticlockwise about the axis, from how it was joined.
    bool isLimited = false;
    double leastAngle = 0.0;
    double mostAngle = 0.0;
    double motorSpeed = 0.0;  ///< In °/s.
    double motorTorque = 0.0; ///< The most that the motor gives, in N·m.
};

/// Where two bodies touch. `first` is less than `second`, so only the second can be the level.
struct ContactPoint {
    BodyId first = 0;
    BodyId second = 0;
    Vec3 position{};
    Vec3 normal{};      ///< From the second towards the first.
    double force = 0.0; ///< Along the normal, in newtons.
};

struct ContactChange {
    BodyId first = 0;
    BodyId second = 0;
    bool began = false;
    double speed = 0.0; ///< At which they closed along the normal, for one that began.
};

struct QueryFilter {
    GroupMask mask = allGroups;
    std::optional<BodyId> except;
    bool meetsLevel = true;
    std::function<bool(BodyId)> passes; ///< If given, those that it goes through besides.
};

struct Hit {
    BodyId body = levelBody;
    double fraction = 0.0; ///< Of the way.
    Vec3 position{};       ///< On what was hit.
    Vec3 normal{};
};

} // namespace sandtable
