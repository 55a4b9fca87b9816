#include "physics/PhysicsWorld.h"

#include "physics/Bounds.h"
#include "physics/Queries.h"
#include "physics/Step.h"

namespace sandtable {

using physics::LiveBody;

struct PhysicsWorld::Parts {
    Parts(const Solids& level, const std::map<Id, Surface>& surfaces, double gravity)
        : scene(level, surfaces, gravity) {}

    /// A dynamic body or a character, woken; or null.
    LiveBody* pushable(BodyId id) {
        LiveBody* body = scene.find(id);
        if (body == nullptr || !(body->isDynamic() || body->isCharacter())) {
            return nullptr;
        }
        body->wake();
        return body;
    }

    /// A plain shape costs less to make than to look up under a lock.
    physics::GeometryPointer geometryToQuery(const Shape& shape) const {
        return shape.mesh ? scene.geometries.get(shape)
                          : std::make_shared<physics::Geometry>(shape);
    }

    physics::Scene scene;
    physics::Simulation simulation{scene};
};

PhysicsWorld::PhysicsWorld(const Solids& level, const std::map<Id, Surface>& surfaces,
                           double gravity)
    : m_parts(std::make_unique<Parts>(level, surfaces, gravity)) {}

PhysicsWorld::~PhysicsWorld() = default;

void PhysicsWorld::add(BodyId body, const BodyDefinition& definition, const Transform& place) {
    m_parts->scene.add(body, definition, place);
}

void PhysicsWorld::remove(BodyId body) {
    if (LiveBody* live = m_parts->scene.find(body)) {
        m_parts->simulation.forget(*live);
        m_parts->scene.remove(*live);
    }
}

void PhysicsWorld::join(BodyId body, const JointDefinition& joint) {
    physics::Scene& scene = m_parts->scene;
    if (has(body) && (joint.other == levelBody || has(joint.other))) {
        unjoin(body);
        scene.join({body, joint, scene.at(joint.other).solidPlace().toOwn(scene.at(body).place)});
        scene.at(body).wake();
    }
}

void PhysicsWorld::unjoin(BodyId body) {
    m_parts->simulation.forgetJoint(body);
    m_parts->scene.unjoin(body);
}

void PhysicsWorld::teleport(BodyId body, const Transform& place) {
    physics::Scene& scene = m_parts->scene;
    if (LiveBody* live = scene.find(body)) {
        scene.disturb(*live);
        live->place = physics::boundedPlace(place);
        live->hasTarget = false;
        live->isGrounded = false;
        scene.tree.update(*live);
        scene.disturb(*live);
    }
}

void PhysicsWorld::moveTo(BodyId body, const Transform& place) {
    if (LiveBody* live = m_parts->scene.find(body); live != nullptr && live->isLed()) {
        live->target = physics::boundedPlace(place);
        live->hasTarget = true;
        m_parts->scene.enlist(*live);
    }
}

void PhysicsWorld::drive(BodyId body, const Vec3& velocity) {
    if (LiveBody* live = m_parts->scene.find(body); live != nullptr && live->isCharacter()) {
        live->wish = physics::noLongerThan({velocity.x, 0.0, velocity.z}, physics::topSpeed);
    }
}

void PhysicsWorld::setVelocity(BodyId body, const Vec3& velocity, const Vec3& spin) {
    if (LiveBody* live = m_parts->pushable(body)) {
        live->twist = {velocity, live->isDynamic() ? spin : Vec3(0.0)};
        live->thrown = velocity;
        live->bound();
    }
}

void PhysicsWorld::addImpulse(BodyId body, const Vec3& impulse, const std::optional<Vec3>& point) {
    if (LiveBody* live = m_parts->pushable(body)) {
        const Vec3 given = physics::noLongerThan(impulse, physics::topForce);
        live->twist.linear += given / live->definition.mass;
        live->thrown += given / live->definition.mass;
        if (point && live->isDynamic()) {
            live->twist.angular +=
                live->spinFrom(glm::cross(physics::boundedPoint(*point) - live->centre(), given));
        }
        live->bound();
    }
}

void PhysicsWorld::addForce(BodyId body, const Vec3& force, const std::optional<Vec3>& point) {
    if (LiveBody* live = m_parts->pushable(body)) {
        const Vec3 given = physics::noLongerThan(force, physics::topForce);
        live->force += given;
        if (point) {
            live->torque += glm::cross(physics::boundedPoint(*point) - live->centre(), given);
        }
        live->bound();
    }
}

void PhysicsWorld::step(double seconds) {
    if (seconds > 0) {
        stepScene(m_parts->scene, m_parts->simulation, physics::bounded(seconds, 1e-6, 10));
    }
}

void PhysicsWorld::reset() {
    m_parts->simulation.reset();
    m_parts->scene.geometries.trim();
}

std::vector<ContactChange> PhysicsWorld::takeContactChanges() {
    return m_parts->scene.contacts.takeChanges();
}

std::vector<ContactPoint> PhysicsWorld::contactPoints() const {
    return m_parts->scene.contacts.points();
}

bool PhysicsWorld::has(BodyId body) const {
    return m_parts->scene.find(body) != nullptr;
}

Transform PhysicsWorld::transform(BodyId body) const {
    const LiveBody* live = m_parts->scene.find(body);
    return live != nullptr ? live->place : Transform();
}

Vec3 PhysicsWorld::velocity(BodyId body) const {
    const LiveBody* live = m_parts->scene.find(body);
    return live != nullptr ? live->twist.linear : Vec3(0.0);
}

Vec3 PhysicsWorld::spin(BodyId body) const {
    const LiveBody* live = m_parts->scene.find(body);
    return live != nullptr ? live->twist.angular : Vec3(0.0);
}

bool PhysicsWorld::isAsleep(BodyId body) const {
    const LiveBody* live = m_parts->scene.find(body);
    return live != nullptr && live->isAsleep;
}

bool PhysicsWorld::isGrounded(BodyId body) const {
    const LiveBody* live = m_parts->scene.find(body);
    return live != nullptr && live->isGrounded;
}

std::optional<Hit> PhysicsWorld::castRay(const Vec3& from, const Vec3& to,
                                         const QueryFilter& filter) const {
    const Vec3 start = physics::boundedPoint(from);
    const Vec3 travel = physics::noLongerThan(to - start, 4 * maxCoordinate);
    const Box swept = physics::sweptBox({start, start}, travel);
    return firstHitOfRay(start, start + travel, bodiesAround(m_parts->scene, swept, filter));
}

std::optional<Hit> PhysicsWorld::castShape(const Shape& shape, const Transform& from,
                                           const Vec3& to, const QueryFilter& filter) const {
    Shape convex = shape;
    convex.kind = shape.kind == ShapeKind::Mesh ? ShapeKind::Hull : shape.kind;
    const physics::GeometryPointer geometry = m_parts->geometryToQuery(convex);
    const Transform start = physics::boundedPlace(from);
    // What only grazes a surface goes on, also over its seams.
    constexpr double grazing = -1e-6;
    const physics::Sweep sweep{
        {static_cast<const btConvexShape*>(&geometry->solid()), physics::toBullet(start)},
        physics::noLongerThan(to - start.position, 4 * maxCoordinate),
        grazing,
        true};
    const Box swept = physics::sweptBox(sweep.piece.bounds(), sweep.travel);
    return firstHit(sweep, bodiesAround(m_parts->scene, swept, filter));
}

std::vector<BodyId> PhysicsWorld::overlaps(const Shape& shape, const Transform& place,
                                           const QueryFilter& filter) const {
    const physics::GeometryPointer geometry = m_parts->geometryToQuery(shape);
    const btTransform where = physics::toBullet(physics::boundedPlace(place));
    const Box bounds = physics::boundsIn(where, geometry->bounds()).grown(1e-8);
    std::vector<BodyId> found;
    for (const LiveBody* body : bodiesAround(m_parts->scene, bounds, filter)) {
        if (overlap(*geometry, where, *body)) {
            found.push_back(body->id);
        }
    }
    return found;
}

void PhysicsWorld::archive(StateArchive& archive) {
    if (archive.isRestoring()) {
        m_parts->simulation.reset();
    }
    m_parts->scene.archive(archive);
}

void PhysicsWorld::clear() {
    m_parts->simulation.reset();
    m_parts->scene.clear();
}

} // namespace sandtable
