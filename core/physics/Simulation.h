#pragma once

#include "physics/Scene.h"

namespace sandtable::physics {

/// Bullet's world, holding copies of the dynamic bodies and of whatever has come near them. It is
/// built from the scene alone, by the first step since a reset in which something can move.
class Simulation {
public:
    explicit Simulation(Scene& scene);
    ~Simulation();

    /// Gives each dynamic body its new velocity, sleep and `next`, and notes its contacts.
    void step(double seconds);
    void reset();

    // Before the scene lets go of them.
    void forget(const LiveBody& body);
    void forgetJoint(BodyId body);

private:
    class World;

    Scene& m_scene;
    std::unique_ptr<World> m_world;
};

} // namespace sandtable::physics
