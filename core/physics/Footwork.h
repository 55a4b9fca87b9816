#pragma once

#include "physics/Pieces.h"
#include "physics/Scene.h"

namespace sandtable::physics {

inline Vec3 levelPart(const Vec3& vector) {
    return {vector.x, 0.0, vector.z};
}

/// Where a character's capsule can go among what is round it. It moves nothing. Bullet's own
/// controller is not used: it has state that cannot be saved, and needs a world to be stepped.
struct Footwork {
    struct Slide {
        Vec3 end{};
        std::vector<Hit> walls;
    };

    /// Among what is within `range` of where it now is.
    Footwork(Scene& scene, const LiveBody& body, double range);

    /// Upright, however the character is turned.
    Piece capsuleAt(const Vec3& position) const { return {capsule, toBullet(Transform{position})}; }
    void forEachGapWithin(const Vec3& position, double distance,
                          const std::function<void(const LiveBody&, const Gap&)>& visit) const;
    std::optional<Hit> sweep(const Vec3& from, const Vec3& travel) const;
    Vec3 reached(const Vec3& from, const Vec3& travel) const;
    /// Out of whatever has moved into it, but never through anything else.
    Vec3 pushedOut(Vec3 position) const;

    /// The normal of what is just beyond a hit, which for the edge of a step is its tread's.
    Vec3 surfaceAt(const Hit& hit) const;
    /// Whether it may stand there. Its round foot would ride over an edge that is too high, and
    /// slip off one that is not.
    bool isFooting(const Hit& hit) const;
    /// Along the level as far as it can: up slopes, and along walls and whatever is too steep.
    Slide slide(const Vec3& from, const Vec3& travel) const;
    /// Up, along and down again, if that ends on a footing.
    std::optional<Slide> stepUp(const Vec3& from, const Vec3& travel) const;

    const btConvexShape* capsule;
    double stepHeight;
    double leastUp;           ///< Of the normal of a slope that it can stand on.
    double floorHeight = 0.0; ///< From which a step is measured.
    std::vector<LiveBody*> obstacles;
};

} // namespace sandtable::physics
