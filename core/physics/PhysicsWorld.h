#pragma once

#include "base/Shapes.h"
#include "physics/Body.h"

#include <memory>

namespace sandtable {

using BodyIndex = std::uint32_t;

/// Rigid bodies, with Bullet.
///
/// Bullet keeps contact caches and a broadphase that cannot be saved, so restoring bodies in
/// mid-run drifts away from the original. `reset` throws all that away and rebuilds from the
/// bodies' states alone. A run that resets on the same ticks as the original matches it exactly.
class PhysicsWorld {
public:
    enum class Owner : std::uint8_t {
        Physics, ///< Falls and is shoved.
        Walker,  ///< Goes where `carry` takes it, shoving the others.
    };

    /// The boxes and triangles are the level. `gravity` is downwards, in m/s².
    PhysicsWorld(const std::vector<Box>& boxes, const std::vector<Triangle>& triangles,
                 double gravity);
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;
    ~PhysicsWorld();

    /// The body takes part from the next `reset`.
    BodyIndex add(const Fields& body, Owner owner, const Vec3& feet, double facing);
    void reset();

    /// Moves a walker's body between two places of its feet during the next step.
    void carry(BodyIndex body, const Vec3& from, const Vec3& to, double seconds);
    void step(double seconds);

    const BodyState& state(BodyIndex body) const { return m_states[body]; }
    /// Half the body's height below its centre: on the floor, when it stands upright.
    Vec3 feet(BodyIndex body) const;

    /// Call `reset` after restoring.
    void archive(StateArchive& archive) { archive(m_states); }

private:
    struct Bullet;
    std::unique_ptr<Bullet> m_bullet;
    std::vector<BodyState> m_states;
};

} // namespace sandtable
