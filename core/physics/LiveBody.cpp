#include "physics/LiveBody.h"

#include "physics/Bounds.h"

namespace sandtable::physics {

Quat turnBy(const Vec3& vector) {
    const double angle = glm::length(vector);
    return angle > 0 ? glm::angleAxis(angle, vector / angle) : noRotation;
}

Vec3 vectorOf(const Quat& turn) {
    const Vec3 axis = Vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
    const double sine = glm::length(axis);
    return sine > 1e-12 ? axis * (2 * std::atan2(sine, std::abs(turn.w)) / sine) : Vec3(0.0);
}

void archivePlace(StateArchive& archive, Transform& place) {
    ARCHIVE_FIELDS(archive, place.position, place.rotation.w, place.rotation.x, place.rotation.y,
                   place.rotation.z);
}

LiveBody::LiveBody(BodyId name, const BodyDefinition& given, GeometryPointer shared)
    : id(name), motion(given.motion), definition(given), geometry(std::move(shared)) {
    definition.mass = bounded(given.mass, 0.001, 1e9);
    definition.surface = {bounded(given.surface.friction, 0, 1000),
                          bounded(given.surface.restitution, 0, 1)};
    definition.drag = bounded(given.drag, 0, 1000);
    definition.gravityScale = bounded(given.gravityScale, -1000, 1000);
    definition.stepHeight = bounded(given.stepHeight, 0, 1000);
    definition.steepestSlope = bounded(given.steepestSlope, 0, 89);
    if (isDynamic()) {
        layout = geometry->massLayout();
    }
}

bool LiveBody::meets(const LiveBody& other) const {
    const bool hasWalker = motion == Motion::Walker || other.motion == Motion::Walker;
    const bool hasCharacter = isCharacter() || other.isCharacter();
    const bool byMotion = isDynamic() || other.isDynamic() || (hasCharacter && !hasWalker);
    const bool byGroup = (definition.mask & other.definition.group) != 0 &&
                         (other.definition.mask & definition.group) != 0;
    return id != other.id && byMotion && (byGroup || id == levelBody || other.id == levelBody);
}

Vec3 LiveBody::spinFrom(const Vec3& impulse) const {
    const Quat axes = place.rotation * layout.frame.rotation;
    return axes * ((glm::conjugate(axes) * impulse) / (layout.inertia * definition.mass));
}

void LiveBody::archive(StateArchive& archive) {
    archivePlace(archive, place);
    if (motion != Motion::Static) {
        ARCHIVE_FIELDS(archive, twist.linear, twist.angular);
    }
    if (isDynamic()) {
        ARCHIVE_FIELDS(archive, force, torque, stillSeconds, isAsleep);
    } else if (isCharacter()) {
        ARCHIVE_FIELDS(archive, force, wish, thrown, isGrounded, ground, footing);
    } else if (isLed()) {
        ARCHIVE_FIELDS(archive, hasTarget);
        if (hasTarget) {
            const StateArchive::Within inside(archive, {"target", "target"});
            archivePlace(archive, target);
        }
    }
}

void LiveBody::bound() {
    place = boundedPlace(place);
    target = boundedPlace(target);
    twist = {noLongerThan(twist.linear, topSpeed), noLongerThan(twist.angular, topSpin)};
    force = noLongerThan(force, topForce);
    torque = noLongerThan(torque, topForce);
    stillSeconds = bounded(stillSeconds, 0, 1e9);
    wish = noLongerThan(wish, topSpeed);
    thrown = noLongerThan(thrown, topSpeed);
    footing = bounded(footing, -maxCoordinate, maxCoordinate);
    if (isDynamic() && definition.staysUpright) {
        twist.angular = {0.0, twist.angular.y, 0.0};
    }
}

} // namespace sandtable::physics
