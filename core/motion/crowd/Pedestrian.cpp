#include "motion/crowd/Pedestrian.h"

#include "nav/mesh/Slide.h"

namespace sandtable {

void stride(Pedestrian& pedestrian, const Vec2& velocity) {
    pedestrian.velocity += noLongerThan(velocity - pedestrian.velocity, pedestrian.change);
    if (pedestrian.velocity == Vec2(0.0) || pedestrian.seconds <= 0) {
        return;
    }
    const Vec2 from = onGround(pedestrian.place.point);
    const Vec2 to = from + (pedestrian.velocity * pedestrian.seconds);
    if (pedestrian.mesh == nullptr) {
        pedestrian.place.point =
            atHeight(glm::clamp(to, -maxCoordinate, maxCoordinate), pedestrian.place.point.y);
        return;
    }
    pedestrian.place = slide(*pedestrian.mesh, pedestrian.place, to);
    const Vec2 lost = to - onGround(pedestrian.place.point);
    // A path grazes walls, whose vertices are rounded to the micrometre.
    if (glm::dot(lost, lost) > 1e-10) {
        pedestrian.metWall = true;
        pedestrian.velocity -= lost / pedestrian.seconds;
    }
}

} // namespace sandtable
