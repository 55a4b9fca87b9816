#pragma once

#include "agents/Host.h"
#include "base/Shapes.h"
#include "base/StateArchive.h"

#include <optional>

namespace sandtable {

/// The upright block that holds a box of this size, which stands on the origin of `frame`.
Block uprightBlockRound(const Transform& frame, const Vec3& size);

/// Decides where a moving actor is cut out of the navmesh: only where it rests, since a bake on
/// every tick would be dear, and of no use to a path.
class Obstacle {
public:
    /// A placed actor starts at rest. One that comes later has to show that it is.
    Obstacle(const Vec3& size, const Transform& frame, bool isAtRest)
        : m_size(size), m_anchor(frame), m_secondsToRest(isAtRest ? 0.0 : settlingSeconds) {}

    void follow(const Transform& frame, double seconds) {
        constexpr double tolerance = 0.05;
        const auto shiftOf = [&](const Vec3& corner) {
            return glm::distance(frame.toLevel(corner), m_anchor.toLevel(corner));
        };
        if (std::max({shiftOf(m_size * Vec3(0.5, 0, 0.5)), shiftOf(m_size * Vec3(-0.5, 0, 0.5)),
                      shiftOf(m_size * Vec3(0, 1, -0.5))}) > tolerance) {
            m_anchor = frame;
            m_secondsToRest = settlingSeconds;
        } else {
            m_secondsToRest = std::max(m_secondsToRest - seconds, 0.0);
        }
    }

    /// Nothing while it moves. It is the upright box round the actor, if that has tipped over.
    std::optional<Block> block() const {
        return m_secondsToRest > 0 ? std::nullopt
                                   : std::optional(uprightBlockRound(m_anchor, m_size));
    }

    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, m_anchor, m_secondsToRest); }

private:
    static constexpr double settlingSeconds = 0.25;

    Vec3 m_size;
    Transform m_anchor;
    double m_secondsToRest;
};

} // namespace sandtable
