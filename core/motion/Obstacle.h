#pragma once

#include "agents/Host.h"
#include "base/Shapes.h"
#include "base/StateArchive.h"

#include <optional>

namespace sandtable {

/// Decides where a moving actor is cut out of the navmesh: only where it rests, since a bake on
/// every tick would be dear, and of no use to a path.
class Obstacle {
public:
    /// It starts at rest.
    Obstacle(const Vec3& size, const Pose& pose)
        : m_size(size), m_anchor{pose.position, pose.forward} {}

    void follow(const Pose& pose, double seconds) {
        constexpr double tolerance = 0.05;
        constexpr double settlingSeconds = 0.25;
        const double swing =
            glm::distance(pose.forward, m_anchor.forward) * glm::length(onGround(m_size)) / 2;
        if (glm::distance(pose.position, m_anchor.position) + swing > tolerance) {
            m_anchor = {pose.position, pose.forward};
            m_secondsToRest = settlingSeconds;
        } else {
            m_secondsToRest = std::max(m_secondsToRest - seconds, 0.0);
        }
    }

    /// Nothing while it moves.
    std::optional<Block> block() const {
        return m_secondsToRest > 0 ? std::nullopt : std::optional(Block{m_anchor, m_size});
    }

    void archive(StateArchive& archive) {
        archive(m_anchor.position, m_anchor.forward, m_secondsToRest);
    }

private:
    Vec3 m_size;
    Placement m_anchor;
    double m_secondsToRest = 0.0;
};

} // namespace sandtable
