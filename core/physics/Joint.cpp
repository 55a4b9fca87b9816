#include "physics/Joint.h"

#include "physics/Bounds.h"

#include <numbers>

namespace sandtable::physics {
namespace {

/// Bullet's number for turning about a frame's X.
constexpr int hingeFreedom = 3;

/// With X along the axis, and Y towards the centre of mass so that the solver's rows stay apart.
btTransform hingeFrameOf(const JointDefinition& hinge, const Vec3& centre) {
    const btVector3 x = toBullet(hinge.axis).normalized();
    btVector3 z = x.cross(toBullet(centre - hinge.anchor));
    if (btVector3 spare; z.length() < 1e-4) {
        btPlaneSpace1(x, spare, z);
    }
    z.normalize();
    return btTransform(btMatrix3x3(x, z.cross(x), z).transpose(), toBullet(hinge.anchor));
}

} // namespace

void Joint::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, body, definition.kind, definition.other, definition.anchor,
                   definition.axis, definition.isLimited, definition.leastAngle,
                   definition.mostAngle, definition.motorSpeed, definition.motorTorque, angle,
                   pull);
    archivePlace(archive, rest);
}

void Joint::bound() {
    constexpr double topAngle = 1e9;
    definition.anchor = boundedPoint(definition.anchor);
    definition.axis = boundedPoint(definition.axis);
    if (glm::length(definition.axis) < 1e-9) {
        definition.axis = upwards;
    }
    definition.leastAngle = bounded(definition.leastAngle, -topAngle, topAngle);
    definition.mostAngle = bounded(definition.mostAngle, definition.leastAngle, topAngle);
    definition.motorSpeed =
        bounded(definition.motorSpeed, -glm::degrees(topSpin), glm::degrees(topSpin));
    definition.motorTorque = bounded(definition.motorTorque, 0, topForce);
    rest = boundedPlace(rest);
    pull = bounded(pull, 0, topForce);
    angle = bounded(angle, -topAngle, topAngle);
}

void Joint::prepare(btGeneric6DofSpring2Constraint& constraint, const LiveBody& own,
                    const LiveBody& other) {
    const btTransform ownMass = toBullet(own.layout.frame);
    const btTransform restInOther = toBullet(other.layout.frame.toOwn(rest));
    constraint.setAngularLowerLimit({0, 0, 0});
    constraint.setAngularUpperLimit({0, 0, 0});
    if (definition.kind != JointDefinition::Kind::Hinge) {
        // Any point would do, and the solver does best with no lever.
        constraint.setFrames(btTransform::getIdentity(), restInOther * ownMass);
        return;
    }
    const Quat turn = rest.toOwn(other.solidPlace().toOwn(own.place)).rotation;
    const double along = glm::dot(Vec3(turn.x, turn.y, turn.z), glm::normalize(definition.axis));
    angle += std::remainder((2 * std::atan2(along, turn.w)) - angle, 2 * std::numbers::pi);

    // Bullet's angles wrap at half a turn, so it is given all of them from where the hinge now is.
    const btTransform frame = hingeFrameOf(definition, own.layout.frame.position);
    constraint.setFrames(ownMass.inverseTimes(frame),
                         restInOther * frame * btTransform(btQuaternion({1, 0, 0}, angle)));
    if (definition.isLimited) {
        const auto wayTo = [&](double degrees) {
            return std::clamp(glm::radians(degrees) - angle, -1.5, 1.5);
        };
        constraint.setLimit(hingeFreedom, wayTo(definition.leastAngle),
                            wayTo(definition.mostAngle));
        // With less, it slows long before a limit.
        const bool isWithin = wayTo(definition.leastAngle) < 0 && wayTo(definition.mostAngle) > 0;
        constraint.setParam(BT_CONSTRAINT_STOP_ERP, isWithin ? 1.0 : 0.2, hingeFreedom);
    } else {
        constraint.setLimit(hingeFreedom, 1, -1);
    }
    constraint.enableMotor(hingeFreedom, hasMotor());
    constraint.setTargetVelocity(hingeFreedom, glm::radians(definition.motorSpeed));
    constraint.setMaxMotorForce(hingeFreedom, definition.motorTorque);
}

} // namespace sandtable::physics
