#include "motion/crowd/Avoidance.h"

#include "base/Shapes.h"

namespace sandtable {

void Avoidance::add(const Vec2& offset, const Vec2& closing, double room, double share) {
    const double squared = glm::dot(offset, offset);
    Vec2 normal;
    double needed = 0.0; // The change along `normal` that would just avoid a collision.
    const Vec2 fromCap = closing - (offset / horizon);
    const double towards = glm::dot(fromCap, offset);
    if (squared <= room * room) {
        // They only keep from closing further: pushing apart by velocity would bounce.
        normal = offset * (-1 / std::sqrt(squared));
        needed = -glm::dot(closing, normal);
    } else if (towards < 0 && towards * towards > room * room * glm::dot(fromCap, fromCap)) {
        const double length = glm::length(fromCap);
        normal = fromCap / length;
        needed = (room / horizon) - length;
    } else {
        // The nearer of the two tangents to the neighbour.
        const Vec2 aside = rightOf(offset) * (cross(offset, fromCap) >= 0 ? 1.0 : -1.0);
        normal = ((aside * std::sqrt(squared - (room * room))) - (offset * room)) / squared;
        needed = -glm::dot(closing, normal);
    }
    // Whatever room is to spare goes the other way round, to the one with the right of way.
    const double part = needed > 0 || share == 1 ? share : 1 - share;
    m_planes[m_count++] = {normal, glm::dot(m_velocity, normal) + (needed * part)};
}

// Hildreth's method, with a little give. Unlike a linear program's, its answer changes smoothly as
// the rules come into conflict, so that a jam does not shiver.
Vec2 Avoidance::nearestTo(const Vec2& wanted) const {
    constexpr int sweeps = 6;
    constexpr double give = 0.02;
    Vec2 velocity = wanted;
    std::array<double, mostNeighbours> pushes{};
    bool hasChanged = true;
    for (int sweep = 0; sweep < sweeps && std::exchange(hasChanged, false); ++sweep) {
        for (std::size_t index = m_count; index-- > 0;) {
            const auto& [normal, least] = m_planes[index];
            const double breach = least - glm::dot(velocity, normal) - (give * pushes[index]);
            const double change = std::max(breach * (1 / (1 + give)), -pushes[index]);
            pushes[index] += change;
            velocity += normal * change;
            hasChanged = hasChanged || std::abs(change) > 1e-4;
        }
    }
    return velocity;
}

} // namespace sandtable
