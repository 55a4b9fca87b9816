#pragma once

#include "physics/Patch.h"
#include "physics/Scene.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <deque>

namespace sandtable::physics {

/// The farthest that a mesh looks ahead for contacts, in metres.
inline constexpr double meshForesight = 0.25;

/// The user pointer of each of Bullet's objects.
inline LiveBody& liveBodyOf(const btCollisionObject& object) {
    return *static_cast<LiveBody*>(object.getUserPointer());
}

/// Has Bullet's algorithms find where pairs touch, and gives each point its patch, its surface and
/// its bounce. Bullet's own hooks for those are global.
class Dispatcher : public btCollisionDispatcher {
public:
    Dispatcher(btCollisionConfiguration& configuration, Scene& scene);

    void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                   btDispatcher* dispatcher) override;
    /// Tells the scene's book what the solver made of them.
    void noteContacts(btOverlappingPairCache& pairs, double seconds);

private:
    std::vector<PatchPoint> pointsBetween(const btCollisionObject& first,
                                          const btCollisionObject& second,
                                          const btDispatcherInfo& info);

    Scene& m_scene;
    PatchMaker m_patches;
    std::vector<Touch> m_touches;
    std::deque<btTriangleShape> m_triangles;
};

} // namespace sandtable::physics
