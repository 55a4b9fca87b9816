#include "sim/systems/Bodies.h"

#include "base/Limits.h"

namespace sandtable {
namespace {

std::map<Id, Surface> surfacesOf(const Bundle& bundle) {
    std::map<Id, Surface> surfaces;
    for (const Record& material : bundle.materials) {
        surfaces[material.id] = surfaceOf(bundle.physics, material.fields.get<Id>("physics"));
    }
    return surfaces;
}

std::optional<ActorIndex> ownerOf(BodyId body) {
    return body < limits::actorsEver ? std::optional(body) : std::nullopt;
}

std::optional<RayHit> rayHitOf(const std::optional<Hit>& hit) {
    return hit ? std::optional(RayHit{ownerOf(hit->body), hit->position, hit->normal})
               : std::nullopt;
}

} // namespace

Bodies::Bodies(const Bundle& bundle, const LevelDefinition& level, Transforms& transforms,
               double stepSeconds)
    : m_bundle(bundle), m_transforms(transforms), m_stepSeconds(stepSeconds),
      m_physics(solidsOf(level.terrain), surfacesOf(bundle),
                level.settings.get<double>("gravity")) {}

void Bodies::fit(ActorIndex actor, const ActorDefinition& makeUp, bool navigates, bool hasParent) {
    remove(actor);
    const Fields* fields = makeUp.component(bodyComponent());
    if (fields == nullptr || isTrigger(*fields)) {
        return;
    }
    BodyDefinition definition =
        definitionOf(m_bundle.physics, *fields, shapeOf(*fields, m_bundle.meshes));
    if (navigates) {
        definition.motion = Motion::Walker;
    } else if (hasParent && definition.motion == Motion::Static) {
        definition.motion = Motion::Kinematic;
    }
    Body& body = m_bodies.add(actor, {definition.motion, centreOf(*fields, definition.shape),
                                      definition.mass, fields->get<double>("spin")});
    if (body.motion == Motion::Character || (body.motion == Motion::Kinematic && !hasParent)) {
        body.mover.emplace(body.motion == Motion::Character);
    }
    m_physics.add(actor, definition, placeOf(actor, body));
    if (isFree(actor)) {
        m_physics.setVelocity(actor,
                              m_transforms[actor].frame().rotation * fields->get<Vec3>("velocity"),
                              Vec3(0.0, glm::radians(body.spin), 0.0));
    }
}

void Bodies::fitJoint(ActorIndex actor, const ActorDefinition& makeUp,
                      const std::map<Id, ActorIndex>& placed) {
    const Body* body = m_bodies.find(actor);
    if (body == nullptr || body->motion != Motion::Dynamic) {
        return;
    }
    m_physics.unjoin(actor);
    if (const Fields* joint = makeUp.component(jointComponent())) {
        const auto holder = placed.find(joint->get<Id>("to"));
        if (holder == placed.end() || (holder->second != actor && has(holder->second))) {
            m_physics.join(
                actor,
                jointOf(*joint, holder == placed.end() ? levelBody : holder->second, body->centre));
        }
    }
}

void Bodies::fitDoor(std::size_t door, const std::optional<Block>& block) {
    const auto body = static_cast<BodyId>(levelBody - 1 - door);
    if (!block) {
        m_physics.remove(body);
    } else if (!m_physics.has(body)) {
        m_physics.add(body, {.shape = {.size = block->size}, .motion = Motion::Static},
                      middleOfBlock(*block));
    }
}

void Bodies::remove(ActorIndex actor) {
    if (m_bodies.remove(actor)) {
        m_physics.remove(actor);
    }
}

void Bodies::clear() {
    m_bodies.clear();
    m_physics.clear();
    m_shownPushes.clear();
}

Transform Bodies::placeOf(ActorIndex actor, const Body& body) const {
    const Transform frame = m_transforms[actor].frame();
    return {frame.toLevel(body.centre),
            body.motion == Motion::Character ? noRotation : frame.rotation};
}

void Bodies::move() {
    m_bodies.forEach([this](ActorIndex actor, Body& body) {
        if (body.mover) {
            moveStraight(actor, body, *body.mover);
        }
    });
    for (const auto& [actor, forward] : std::exchange(m_faced, {})) {
        m_transforms[actor].pose.forward = forward;
    }
}

void Bodies::face(ActorIndex actor, const Vec3& direction, double turnRate) {
    if (const Body* body = m_bodies.find(actor);
        body == nullptr || body->motion != Motion::Dynamic) {
        const Vec3 forward =
            turnedTowards(m_transforms[actor].pose.forward, direction, turnRate * m_stepSeconds);
        m_faced.emplace_back(actor, forward);
        m_transforms.turnCarried(actor, forward);
    }
}

void Bodies::moveStraight(ActorIndex actor, Body& body, StraightMover& mover) {
    Pose& pose = m_transforms[actor].pose;
    const Vec3 velocity = mover.step(pose.position, m_stepSeconds);
    if (body.motion == Motion::Character) {
        constexpr double turnRate = 720.0;
        m_physics.drive(actor, velocity);
        pose.forward = turnedTowards(pose.forward,
                                     mover.status() == MoveStatus::Arrived && velocity == Vec3(0.0)
                                         ? mover.move().finalFacing
                                         : velocity,
                                     turnRate * m_stepSeconds);
        return;
    }
    pose.position += velocity * m_stepSeconds;
    if (body.spin != 0) {
        pose.forward = directionOf(facingOf(pose.forward) + (body.spin * m_stepSeconds));
    }
}

void Bodies::step() {
    std::erase_if(m_shownPushes,
                  [this](ShownPush& push) { return (push.secondsLeft -= m_stepSeconds) < 0; });
    std::erase_if(m_forces, [this](LastingForce& lasting) {
        push({lasting.actor, lasting.force, 1}, std::nullopt);
        return --lasting.ticksLeft <= 0 || !has(lasting.actor);
    });
    m_bodies.forEach([this](ActorIndex actor, const Body& body) {
        // It would otherwise sweep across the level, and hurl away what it met.
        if (m_transforms[actor].hasJumped) {
            m_physics.teleport(actor, placeOf(actor, body));
        } else if (body.motion == Motion::Walker || body.motion == Motion::Kinematic) {
            m_physics.moveTo(actor, placeOf(actor, body));
        }
    });
    m_physics.step(m_stepSeconds);
    m_bodies.forEach([this](ActorIndex actor, const Body& body) {
        Whereabouts& where = m_transforms[actor];
        if (body.motion == Motion::Dynamic) {
            where.setFrame(m_physics.transform(actor).toLevel(Transform{-body.centre}));
        } else if (body.motion == Motion::Character) {
            where.pose.position +=
                m_physics.transform(actor).position - placeOf(actor, body).position;
        }
    });
}

void Bodies::raiseContacts(EventQueue& events) {
    for (const ContactChange& change : m_physics.takeContactChanges()) {
        events.push_back(
            builtIn(change.began ? BuiltInEvent::ContactBegan : BuiltInEvent::ContactEnded,
                    change.first, ownerOf(change.second), scalar(change.began ? change.speed : 0)));
    }
}

void Bodies::displaced(ActorIndex actor) {
    if (const Body* body = m_bodies.find(actor)) {
        m_physics.teleport(actor, placeOf(actor, *body));
    }
}

void Bodies::push(const PushOrder& order, const std::optional<Vec3>& point) {
    if (!isFree(order.target)) {
        return;
    }
    if (order.ticks > 1) {
        m_forces.push_back({order.target, order.push, order.ticks});
        return;
    }
    const bool isImpulse = order.ticks == 0;
    (m_physics.*(isImpulse ? &PhysicsWorld::addImpulse : &PhysicsWorld::addForce))(
        order.target, order.push, point);
    show({order.target, point.value_or(m_physics.transform(order.target).position), order.push,
          isImpulse, isImpulse ? 0.4 : m_stepSeconds * 1.5});
}

void Bodies::show(const ShownPush& push) {
    constexpr std::size_t mostShown = 500;
    if (m_shownPushes.size() < mostShown) {
        m_shownPushes.push_back(push);
    }
}

void Bodies::addVelocity(ActorIndex actor, const Vec3& velocity) {
    if (isFree(actor)) {
        m_physics.setVelocity(actor, m_physics.velocity(actor) + velocity, m_physics.spin(actor));
    }
}

bool Bodies::isFree(ActorIndex actor) const {
    const Body* body = m_bodies.find(actor);
    return body != nullptr &&
           (body->motion == Motion::Dynamic || body->motion == Motion::Character);
}

StraightMover* Bodies::mover(ActorIndex actor) {
    return const_cast<StraightMover*>(std::as_const(*this).mover(actor));
}

const StraightMover* Bodies::mover(ActorIndex actor) const {
    const Body* body = m_bodies.find(actor);
    return body != nullptr && body->mover ? &*body->mover : nullptr;
}

std::optional<RayHit> Bodies::castRay(const Ray& ray) const {
    const QueryFilter filter{
        ray.group != nullptr ? maskOf(m_bundle.physics, *ray.group) : allGroups, ray.except};
    return rayHitOf(ray.radius > 0 ? m_physics.castShape({ShapeKind::Sphere, Vec3(2 * ray.radius)},
                                                         {ray.from}, ray.to, filter)
                                   : m_physics.castRay(ray.from, ray.to, filter));
}

std::optional<RayHit> Bodies::castRayPast(const Vec3& from, const Vec3& to,
                                          const std::function<bool(ActorIndex)>& passes) const {
    return rayHitOf(m_physics.castRay(
        from, to, {.passes = [&](BodyId body) { return ownerOf(body) && passes(body); }}));
}

void Bodies::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_bodies, m_physics);
    archive.list("forces", m_forces);
}

} // namespace sandtable
