#include "sim/World.h"

namespace sandtable {

void World::actorsNear(const Vec3& centre, double radius, std::vector<ActorIndex>& found) const {
    m_transforms.near(centre, radius, found);
}

Vec3 World::middleOf(ActorIndex actor) const {
    const Whereabouts& where = m_transforms[actor];
    const double depth = where.bulk.depthAt(where.tilt);
    return where.pose.position + Vec3(0.0, depth > 0 ? depth : 0.9, 0.0);
}

Vec3 World::velocity(ActorIndex actor) const {
    return m_bodies.isFree(actor) ? m_bodies.physics().velocity(actor)
                                  : m_transforms[actor].velocity;
}

double World::health(ActorIndex actor) const {
    const Vitals::Health* health = m_vitals.find(actor);
    return health != nullptr ? health->left : 0.0;
}

bool World::overlaps(ActorIndex one, ActorIndex other) const {
    // A trigger is no solid, so it has to be the one that asks.
    if (!m_bodies.has(other)) {
        std::swap(one, other);
    }
    const Fields* body = isAlive(one) ? m_roster[one].makeUp->component(bodyComponent()) : nullptr;
    if (body == nullptr || one == other) {
        return false;
    }
    const Shape shape = shapeOf(*body, m_bundle->meshes);
    return std::ranges::binary_search(
        m_bodies.physics().overlaps(
            shape, m_transforms[one].frame().toLevel(Transform{centreOf(*body, shape)}),
            {.meetsLevel = false}),
        other);
}

bool World::takesMoves(ActorIndex actor) const {
    return m_walkers.find(actor) != nullptr || m_bodies.mover(actor) != nullptr;
}

std::span<const Vec3> World::pathAhead(ActorIndex actor) const {
    if (const Walker* walker = m_walkers.find(actor)) {
        return walker->cornersAhead();
    }
    const StraightMover* mover = m_bodies.mover(actor);
    return mover != nullptr && mover->status() == MoveStatus::Moving
               ? std::span(&mover->move().goal, 1)
               : std::span<const Vec3>();
}

MoveStatus World::moveStatus(ActorIndex actor) const {
    if (const Walker* walker = m_walkers.find(actor)) {
        return walker->status();
    }
    const StraightMover* mover = m_bodies.mover(actor);
    return mover != nullptr ? mover->status() : MoveStatus::OffMesh;
}

std::optional<Vec3> World::randomReachablePoint(ActorIndex actor, double radius,
                                                std::uint32_t seed) const {
    return m_walkers.randomReachablePoint(actor, radius, seed);
}

void World::requestMove(ActorIndex actor, const MoveRequest& request) {
    m_walkers.request(actor, request);
    if (StraightMover* mover = m_bodies.mover(actor)) {
        mover->request(request);
    }
}

void World::stopMoving(ActorIndex actor) {
    m_walkers.stop(actor);
    if (StraightMover* mover = m_bodies.mover(actor)) {
        mover->stop();
    }
}

std::optional<Legs> World::legs(ActorIndex actor) const {
    if (const Walker* walker = m_walkers.find(actor)) {
        const Gait& gait = walker->gait();
        return Legs{gait.topSpeed, gait.acceleration, gait.turnRate,
                    atHeight(walker->velocity(), 0)};
    }
    const StraightMover* mover = m_bodies.mover(actor);
    return mover != nullptr ? std::optional(mover->legs()) : std::nullopt;
}

double World::radius(ActorIndex actor) const {
    if (const Walker* walker = m_walkers.find(actor)) {
        return walker->gait().radius;
    }
    const Bulk& bulk = m_transforms[actor].bulk;
    return m_bodies.has(actor)
               ? glm::length(onGround(bulk.halfBox)) + std::max(bulk.radii.x, bulk.radii.z)
               : 0.0;
}

std::optional<steering::WallHit> World::feelWall(ActorIndex actor, const Vec3& to) const {
    if (m_walkers.find(actor) != nullptr) {
        return m_walkers.feelWall(actor, to);
    }
    // Over what it could step onto.
    const Vec3 from = pose(actor).position + Vec3(0.0, 0.5, 0.0);
    const Vec3 ahead = atHeight(onGround(to - from), 0);
    const double reach = glm::length(ahead) + radius(actor);
    const std::optional<Hit> hit =
        m_bodies.physics().castRay(from, from + (glm::normalize(ahead) * reach), {.mask = 0});
    if (!hit || hit->normal.y > 0.7) {
        return std::nullopt;
    }
    return steering::WallHit{std::max((hit->fraction * reach) - radius(actor), 0.0) /
                                 glm::length(ahead),
                             steeringVector(hit->normal).direction({})};
}

void World::steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward) {
    m_walkers.steer(actor, velocity, forward);
    if (StraightMover* mover = m_bodies.mover(actor);
        mover != nullptr && mover->status() != MoveStatus::Moving) {
        mover->steer(velocity);
        m_transforms[actor].pose.forward = forward;
    }
}

void World::face(ActorIndex actor, const Vec3& direction, double turnRate) {
    if (!m_walkers.face(actor, direction, turnRate)) {
        m_bodies.face(actor, direction, turnRate);
    }
}

void World::teleport(ActorIndex actor, const Pose& pose) {
    if (isAlive(actor)) {
        m_transforms.teleport(actor, pose);
        m_walkers.displaced(actor);
        m_bodies.displaced(actor);
    }
}

void World::push(const PushOrder& order, const std::optional<Vec3>& point) {
    m_bodies.push(order, point);
    if (const double mass = m_bodies.walkersMass(order.target); mass > 0 && order.ticks == 0) {
        m_walkers.shove(order.target, order.push / mass);
    }
}

void World::damage(const DamageOrder& order, std::optional<ActorIndex> by) {
    if (order.amount > 0 && by && isAlive(*by)) {
        m_agents.senses().feelBlow(order.target, *by, pose(*by).position, m_tick);
    }
    if (m_vitals.damage(order.target, order.amount, by, m_queue)) {
        defer([this, actor = order.target] {
            if (isAlive(actor)) {
                leaveRemains(actor);
            }
        });
        destroy(order.target, by);
    }
}

void World::handOver(ActorIndex from, ActorIndex to, std::size_t field) {
    Transfer{{from, field}, {to, field}, INT32_MAX, INT32_MAX}.commit(*this, brains(), from);
}

bool World::setField(const FieldOrder& order) {
    return m_data.set(order) || m_scripts.setProperty(order);
}

std::optional<ActorIndex> World::carryOut(ActorIndex actor, const Order& order) {
    if (const auto* shot = std::get_if<ShotOrder>(&order)) {
        m_shots.fire(actor, *shot);
    } else if (const auto* pushing = std::get_if<PushOrder>(&order)) {
        push(*pushing);
    } else if (const auto* clip = std::get_if<ClipOrder>(&order)) {
        m_animators.carryOut(actor, *clip);
    }
    return Stage::carryOut(actor, order);
}

} // namespace sandtable
