#include "motion/Obstacle.h"

namespace sandtable {

Block uprightBlockRound(const Transform& frame, const Vec3& size) {
    const glm::dmat3 axes = glm::mat3_cast(frame.rotation);
    // Along its most level edge, which for a box that lies on a face fits exactly.
    const Vec3& edge = std::abs(axes[0].y) <= std::abs(axes[2].y) + 1e-6 ? axes[0] : axes[2];
    const Placement turn{{}, glm::normalize(atHeight(onGround(edge), 0.0))};
    Vec3 extent(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        extent += glm::abs(turn.toOwn(axes[axis] * size[axis]));
    }
    const Vec3 centre = frame.toLevel(Vec3(0.0, size.y / 2, 0.0));
    return {{centre - Vec3(0.0, extent.y / 2, 0.0), turn.forward}, extent};
}

} // namespace sandtable
