#pragma once

#include "physics/Body.h"
#include "physics/Pieces.h"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>

namespace sandtable::physics {

/// The nearest point that Bullet found between a piece of each of two bodies.
struct Touch {
    Piece first;
    Piece second;
    Gap gap;
    Surface surface; ///< Of the two together.
};

struct PatchPoint {
    Gap gap;
    Surface surface;
};

/// Makes up for two things that Bullet lacks. It finds one point of a face in each step, so after
/// a reset whatever lay flat would rock. And it stops bodies at the buried edges between pieces:
/// its own cure is only for triangles that share vertices, and needs a global callback.
class PatchMaker {
public:
    /// Every point within `range` that the two bodies need to rest on each other.
    std::vector<PatchPoint> pointsOf(std::vector<Touch>& touches, double range);

private:
    /// Holds the last box's or triangle's faces, which the next is likely to share.
    struct Outline {
        const btConvexPolyhedron& of(const btConvexShape& shape);

        btConvexPolyhedron box;
        btConvexPolyhedron triangle;
        Vec3 half{};
    };

    /// Adds the corners of where the two overlap, if either has a face across `normal`.
    void clip(const Touch& touch, const Vec3& normal, double range,
              std::vector<PatchPoint>& points);

    std::array<Outline, 2> m_outlines;
    btAlignedObjectArray<btVector3> m_face;
    btAlignedObjectArray<btVector3> m_spare;
};

} // namespace sandtable::physics
