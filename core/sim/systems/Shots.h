#pragma once

#include "agents/Host.h"
#include "agents/combat/Weapon.h"
#include "sim/systems/Flashes.h"

namespace sandtable {

class World;

/// Traces rays, and flies projectiles. They hit the level, closed doors and solid bodies; and an
/// actor with Health but no such body, by the box of its appearance.
class Shots {
public:
    struct Projectile {
        std::uint32_t weapon = 0;
        ActorIndex shooter = 0;
        std::uint32_t team = 0;
        Vec3 origin{};
        Vec3 position{};
        Vec3 velocity{};

        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, weapon, shooter, team, origin, position, velocity);
            archive.renumber("weapons", weapon);
            archive.renumber("teams", team);
        }
    };

    /// Both must outlive this.
    Shots(World& world, Flashes& flashes, std::vector<Weapon> weapons)
        : m_world(world), m_flashes(flashes), m_weapons(std::move(weapons)) {}

    void fire(ActorIndex shooter, const ShotOrder& order);
    void step(double seconds);
    const std::vector<Projectile>& projectiles() const { return m_projectiles; }

    void archive(StateArchive& archive);

private:
    bool spares(const Projectile& shot, ActorIndex actor) const;
    std::optional<RayHit> trace(const Projectile& shot, const Vec3& to);
    void land(const Projectile& shot, const RayHit& hit);
    void strike(const Projectile& shot, ActorIndex victim, const Vec3& direction, double share);

    World& m_world;
    Flashes& m_flashes;
    std::vector<Weapon> m_weapons;
    std::vector<Projectile> m_projectiles;
    std::vector<ActorIndex> m_nearby;
};

} // namespace sandtable
