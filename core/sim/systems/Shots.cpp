#include "sim/systems/Shots.h"

#include "sim/Screens.h"
#include "sim/World.h"

namespace sandtable {
namespace {

Screen hitBoxOf(const Whereabouts& where) {
    const Vec3 half = where.bulk.halfBox + where.bulk.radii;
    const Vec3 size = half != Vec3(0.0) ? half * 2.0 : Vec3(0.7, 1.8, 0.7);
    return {{.size = size}, where.frame().toLevel(Transform{{0.0, size.y / 2, 0.0}})};
}

} // namespace

void Shots::fire(ActorIndex shooter, const ShotOrder& order) {
    const Weapon& weapon = m_weapons[order.weapon];
    const Projectile shot{static_cast<std::uint32_t>(order.weapon),
                          shooter,
                          m_world.agents().senses().teamOf(shooter),
                          order.from,
                          order.from,
                          order.direction * (weapon.speed > 0 ? weapon.speed : 1.0)};
    if (weapon.speed > 0) {
        m_projectiles.push_back(shot);
        return;
    }
    const Vec3 end = order.from + (order.direction * weapon.range);
    const std::optional<RayHit> hit = trace(shot, end);
    m_flashes.add({Flash::Kind::Tracer, order.from, hit ? hit->position : end});
    if (hit) {
        land(shot, *hit);
    }
}

void Shots::step(double seconds) {
    std::size_t kept = 0;
    for (Projectile shot : m_projectiles) {
        const Weapon& weapon = m_weapons[shot.weapon];
        const Vec3 fall(0.0, -weapon.drop * seconds, 0.0);
        const Vec3 to = shot.position + ((shot.velocity + (fall / 2.0)) * seconds);
        if (const std::optional<RayHit> hit = trace(shot, to)) {
            land(shot, *hit);
        } else if (glm::distance(to, shot.origin) < weapon.range) {
            shot.position = to;
            shot.velocity += fall;
            m_projectiles[kept++] = shot;
        }
    }
    m_projectiles.resize(kept);
}

bool Shots::spares(const Projectile& shot, ActorIndex actor) const {
    return !m_weapons[shot.weapon].hurtsTeam && shot.team != noTeam &&
           m_world.agents().senses().teamOf(actor) == shot.team;
}

std::optional<RayHit> Shots::trace(const Projectile& shot, const Vec3& to) {
    const auto passes = [&](ActorIndex actor) {
        return actor == shot.shooter || spares(shot, actor);
    };
    std::optional<RayHit> hit = m_world.bodies().castRayPast(shot.position, to, passes);
    const Vec3 end = hit ? hit->position : to;
    // An actor is found by its middle, and a building's may be far from the wall that is hit.
    constexpr double widest = 8.0;
    m_world.actorsNear((shot.position + end) / 2.0,
                       (glm::distance(shot.position, end) / 2) + widest, m_nearby);
    std::pair nearest{1.0, ActorIndex{0}};
    for (const ActorIndex actor : m_nearby) {
        if (m_world.vitals().find(actor) != nullptr && !m_world.bodies().has(actor) &&
            !passes(actor)) {
            nearest = std::min(
                nearest,
                {hitBoxOf(m_world.transforms()[actor]).clearFraction(shot.position, end), actor});
        }
    }
    if (nearest.first < 1) {
        hit = {nearest.second, glm::mix(shot.position, end, nearest.first),
               -glm::normalize(shot.velocity)};
    }
    return hit;
}

void Shots::land(const Projectile& shot, const RayHit& hit) {
    const double radius = m_weapons[shot.weapon].blast;
    if (hit.actor) {
        strike(shot, *hit.actor, glm::normalize(shot.velocity), 1.0);
    }
    if (radius <= 0) {
        return;
    }
    const Vec3 centre = hit.position + (hit.normal * 0.05);
    m_flashes.add({Flash::Kind::Blast, centre, {}, radius});
    m_world.actorsNear(centre, radius, m_nearby);
    std::ranges::sort(m_nearby);
    for (const ActorIndex actor : m_nearby) {
        const Vec3 offset = m_world.middleOf(actor) - centre;
        const double distance = glm::length(offset);
        if (actor != hit.actor && distance > 0 && distance < radius && !spares(shot, actor) &&
            !m_world.bodies().castRayPast(
                centre, centre + offset, [](ActorIndex) { return true; })) {
            strike(shot, actor, offset / distance, 1 - (distance / radius));
        }
    }
}

void Shots::strike(const Projectile& shot, ActorIndex victim, const Vec3& direction, double share) {
    const Weapon& weapon = m_weapons[shot.weapon];
    if (weapon.knockback > 0) {
        m_world.push({victim, direction * (weapon.knockback * share)});
    }
    m_world.damage({victim, weapon.damage * share}, shot.shooter);
}

void Shots::archive(StateArchive& archive) {
    archive.list("projectiles", m_projectiles);
    if (archive.isRestoring()) {
        std::erase_if(m_projectiles,
                      [this](const Projectile& shot) { return shot.weapon >= m_weapons.size(); });
    }
}

} // namespace sandtable
