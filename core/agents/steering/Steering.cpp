#include "agents/steering/Steering.h"

#include "agents/steering/FlockSettings.h"

namespace sandtable {
namespace {

using steering::Mover;
using steering::Vector;

Mover moverOf(const Host& host, ActorIndex actor) {
    const Pose pose = host.pose(actor);
    return {steeringVector(pose.position), steeringVector(host.velocity(actor)),
            steeringVector(pose.forward), host.radius(actor)};
}

bool concernsAnActor(const Behaviour& behaviour) {
    return behaviour.kind == Behaviour::Kind::Pursue || behaviour.kind == Behaviour::Kind::Evade ||
           behaviour.kind == Behaviour::Kind::FollowLeader ||
           behaviour.kind == Behaviour::Kind::KeepFormation;
}

bool mayStandStill(const Behaviour& behaviour) {
    return behaviour.kind == Behaviour::Kind::Arrive ||
           behaviour.kind == Behaviour::Kind::FollowLeader ||
           behaviour.kind == Behaviour::Kind::KeepFormation;
}

steering::Limits limitsFor(const Behaviour& behaviour, steering::Limits limits) {
    limits.topSpeed = std::min(limits.topSpeed, behaviour.speed);
    return limits;
}

std::optional<Vector> unlessZero(const Vector& force) {
    return force != Vector() ? std::optional(force) : std::nullopt;
}

void findObstacles(const Host& host, ActorIndex actor, double reach,
                   std::vector<ActorIndex>& nearby, std::vector<Mover>& obstacles) {
    constexpr double widestObstacle = 4.0;
    constexpr double otherFloor = 2.0;
    const Vec3 position = host.pose(actor).position;
    host.actorsNear(position, reach + widestObstacle, nearby);
    std::ranges::sort(nearby);
    obstacles.clear();
    for (const ActorIndex other : nearby) {
        const Vec3 offset = host.pose(other).position - position;
        if (other != actor && host.radius(other) > 0 && std::abs(offset.y) < otherFloor &&
            glm::length(offset) <= reach + widestObstacle) {
            obstacles.push_back(moverOf(host, other));
        }
    }
}

} // namespace

Steering::Steering(const std::vector<Record>& flocks, const Senses& senses, int tickRate)
    : m_senses(senses), m_stepSeconds(1.0 / tickRate) {
    for (const Record& flock : flocks) {
        m_flocks.push_back({flockRulesOf(flock.fields)});
    }
}

void Steering::addRoute(const Route& route) {
    std::ranges::transform(route.points, std::back_inserter(m_routePoints[&route]), steeringVector);
}

void Steering::run(Host& host, ActorStore<Agent>& agents, const Jobs& jobs) {
    m_steerers.clear();
    agents.forEach([this](ActorIndex actor, Agent& agent) {
        if (!agent.behaviours.empty()) {
            m_steerers.push_back({actor, &agent});
        }
    });
    parallelFor(jobs, m_steerers.size(), [&](const Batch& batch) {
        for (Steerer& steerer : batch.of(m_steerers)) {
            steerer.mover = moverOf(host, steerer.actor);
            if (const std::optional<Legs> legs = host.legs(steerer.actor)) {
                steerer.hasLegs = true;
                steerer.mover.velocity = steeringVector(legs->velocity);
                steerer.limits = {legs->topSpeed, legs->acceleration, legs->turnRate};
                // It faces its aim, so its legs are free to go any way.
                if (steerer.agent->aim) {
                    steerer.mover.heading = steerer.mover.velocity.direction(steerer.mover.heading);
                    steerer.limits.turnRate = 36'000;
                }
            }
        }
    });
    std::erase_if(m_steerers, [](const Steerer& steerer) { return !steerer.hasLegs; });
    formGroups();
    m_scratch.resize(std::max(m_scratch.size(), batchCount(m_steerers.size())));
    parallelFor(jobs, m_steerers.size(), [&](const Batch& batch) {
        for (Steerer& steerer : batch.of(m_steerers)) {
            steer(host, agents, steerer, m_scratch[batch.number]);
        }
    });
    for (const Steerer& steerer : m_steerers) {
        host.steer(steerer.actor, levelVector(steerer.mover.velocity),
                   levelVector(steerer.mover.heading));
    }
}

void Steering::formGroups() {
    m_followers.clear();
    for (LiveFlock& flock : m_flocks) {
        flock.members.clear();
        flock.boids.clear();
    }
    for (const Steerer& steerer : m_steerers) {
        for (const Behaviour& behaviour : steerer.agent->behaviours) {
            if (behaviour.kind == Behaviour::Kind::KeepFormation) {
                m_followers.emplace_back(behaviour.other, steerer.actor);
            } else if (behaviour.kind == Behaviour::Kind::Flock &&
                       behaviour.choice < m_flocks.size()) {
                LiveFlock& flock = m_flocks[behaviour.choice];
                if (flock.members.empty() || flock.members.back() != steerer.actor) {
                    flock.members.push_back(steerer.actor);
                    flock.boids.push_back(steerer.mover);
                }
            }
        }
    }
    std::ranges::sort(m_followers);
    for (LiveFlock& flock : m_flocks) {
        flock.arranged.arrange(flock.boids, flock.rules);
    }
}

void Steering::steer(const Host& host, const ActorStore<Agent>& agents, Steerer& steerer,
                     Scratch& scratch) const {
    scratch.urges.clear();
    steering::Limits limits = steerer.limits;
    limits.topSpeed = 0.0;
    // A flock's speeds bind all that do not outrank it, or tuning them would often do nothing.
    std::int32_t boundPriority = INT32_MIN;
    for (const Behaviour& behaviour : steerer.agent->behaviours) {
        if (behaviour.kind == Behaviour::Kind::Flock && behaviour.weight != 0 &&
            behaviour.choice < m_flocks.size()) {
            boundPriority = behaviour.priority;
            limits.topSpeed = m_flocks[behaviour.choice].rules.greatestSpeed;
            limits.leastSpeed = m_flocks[behaviour.choice].rules.leastSpeed;
        }
    }
    if (std::ranges::any_of(steerer.agent->behaviours, [&](const Behaviour& behaviour) {
            return mayStandStill(behaviour) && behaviour.priority > boundPriority;
        })) {
        limits.leastSpeed = 0.0;
    }
    steerer.limits.leastSpeed = limits.leastSpeed;
    for (Behaviour& behaviour : steerer.agent->behaviours) {
        if (behaviour.weight == 0 || (concernsAnActor(behaviour) && !agents.has(behaviour.other))) {
            continue;
        }
        if (const std::optional<Vector> force = forceOf(host, steerer, behaviour, scratch)) {
            scratch.urges.push_back({*force, behaviour.weight, behaviour.priority});
            limits.topSpeed = std::max(limits.topSpeed,
                                       behaviour.priority > boundPriority ? behaviour.speed : 0.0);
        }
    }
    // With none that asks for any speed, it comes to a stop.
    limits.topSpeed = std::min(limits.topSpeed, steerer.limits.topSpeed);
    steerer.force = steering::blend(scratch.urges, limits);
    steerer.mover = steering::advance(steerer.mover, steerer.force, limits, m_stepSeconds);
}

std::optional<Vector> Steering::forceOf(const Host& host, const Steerer& steerer,
                                        Behaviour& behaviour, Scratch& scratch) const {
    const Mover& mover = steerer.mover;
    const steering::Limits limits = limitsFor(behaviour, steerer.limits);
    const Vector point = steeringVector(behaviour.point);
    switch (behaviour.kind) {
    case Behaviour::Kind::Seek:
        return steering::seek(mover, point, limits);
    case Behaviour::Kind::Flee:
        return (point - mover.position).length() < behaviour.amount
                   ? std::optional(steering::flee(mover, point, limits))
                   : std::nullopt;
    case Behaviour::Kind::Arrive:
        return steering::arrive(mover, point, limits);
    case Behaviour::Kind::Wander:
        return steering::wander(mover, behaviour.amount, limits);
    case Behaviour::Kind::StayNear:
        return unlessZero(steering::stayNear(mover, point, behaviour.amount, limits));
    case Behaviour::Kind::FollowRoute: {
        const auto route = m_routePoints.find(steerer.agent->route);
        if (route == m_routePoints.end() || behaviour.choice >= route->second.size()) {
            return std::nullopt;
        }
        std::size_t leg = behaviour.choice;
        const Vector force =
            steering::followPath(mover, {route->second, route->first->settings.get<bool>("loop")},
                                 leg, behaviour.amount, limits);
        behaviour.choice = leg;
        return force;
    }
    case Behaviour::Kind::AvoidWalls: {
        bool turnsLeft = behaviour.choice != 0;
        const Vector force =
            steering::avoidWalls(mover, turnsLeft, behaviour.amount, limits, [&](const Vector& to) {
                return host.feelWall(steerer.actor, levelVector(to));
            });
        behaviour.choice = turnsLeft ? 1 : 0;
        return force;
    }
    case Behaviour::Kind::AvoidObstacles:
        findObstacles(host, steerer.actor, 2 * mover.velocity.length() * behaviour.amount,
                      scratch.nearby, scratch.obstacles);
        return steering::avoidObstacles(mover, scratch.obstacles, behaviour.amount, limits);
    case Behaviour::Kind::Flock: {
        if (behaviour.choice >= m_flocks.size()) {
            return std::nullopt;
        }
        const LiveFlock& flock = m_flocks[behaviour.choice];
        return flock.arranged.force(std::ranges::lower_bound(flock.members, steerer.actor) -
                                    flock.members.begin());
    }
    default:
        return concernsAnActor(behaviour) ? forceTowardsActor(host, steerer, behaviour)
                                          : std::nullopt;
    }
}

std::optional<Vector> Steering::forceTowardsActor(const Host& host, const Steerer& steerer,
                                                  const Behaviour& behaviour) const {
    const Mover& mover = steerer.mover;
    const std::optional<Belief> belief = m_senses.belief(host, steerer.actor, behaviour.other);
    if (!belief) {
        return std::nullopt;
    }
    const Mover other = belief->isCurrent
                            ? moverOf(host, behaviour.other)
                            : Mover{steeringVector(belief->position), {}, mover.heading};
    const steering::Limits limits = limitsFor(behaviour, steerer.limits);
    if (behaviour.kind == Behaviour::Kind::Pursue) {
        return steering::pursue(mover, other, limits);
    }
    if (behaviour.kind == Behaviour::Kind::Evade) {
        return (other.position - mover.position).length() < behaviour.amount
                   ? std::optional(steering::evade(mover, other, limits))
                   : std::nullopt;
    }
    if (behaviour.kind == Behaviour::Kind::FollowLeader) {
        return steering::followLeader(mover, other, behaviour.amount, limits);
    }
    const auto squad = std::ranges::equal_range(m_followers, behaviour.other, {},
                                                &std::pair<ActorIndex, ActorIndex>::first);
    const auto own = std::ranges::lower_bound(squad, std::pair(behaviour.other, steerer.actor));
    return steering::keepSlot(
        mover, other,
        steering::formationSlot(static_cast<steering::Formation>(behaviour.choice),
                                own - squad.begin(), squad.size(), behaviour.amount),
        limits);
}

std::optional<Vec3> Steering::forceOn(ActorIndex actor) const {
    const auto found = std::ranges::lower_bound(m_steerers, actor, {}, &Steerer::actor);
    return found != m_steerers.end() && found->actor == actor
               ? std::optional(levelVector(found->force))
               : std::nullopt;
}

std::vector<ActorIndex> Steering::flockmatesOf(ActorIndex actor) const {
    std::vector<ActorIndex> mates;
    for (const LiveFlock& flock : m_flocks) {
        const std::size_t own = std::ranges::find(flock.members, actor) - flock.members.begin();
        for (std::size_t boid = 0; own < flock.boids.size() && boid < flock.boids.size(); ++boid) {
            if (boid != own && (flock.boids[boid].position - flock.boids[own].position).length() <
                                   flock.rules.perceptionRange) {
                mates.push_back(flock.members[boid]);
            }
        }
    }
    return mates;
}

} // namespace sandtable
