#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

#include <unordered_map>

namespace sandtable {

/// Whether anything within `margin` metres of a point may be on screen, and not cut away.
inline bool isInView(const DebugDraw& draw, const Vec3& point, double margin) {
    return draw.shows(point, margin) && (draw.isFlat() || draw.isPresent(point.y));
}

/// In pixels: from above, an actor stays large enough to see and to click at any zoom.
double radiusOnScreen(double scale, const ActorLook& look);
/// The radius of the ring round a selected actor, in pixels.
double ringOnScreen(double scale, const ActorLook& look);
/// About what an actor covers on screen.
QRectF spotOf(const DebugDraw& draw, const ActorLook& look, const Whereabouts& where);

/// The actors that there are to draw. From above, they go from the bottom up and characters last,
/// so that nobody is hidden under a crate. In play, lights and the like have no emblem, and are
/// left out.
class ActorsInView {
public:
    struct Shown {
        std::size_t index;
        const ActorLook* look;
        std::pair<bool, double> depth;
    };

    ActorsInView(const DebugDraw& draw, const LevelScene& scene);
    ActorsInView(const ActorsInView&) = delete;
    ActorsInView& operator=(const ActorsInView&) = delete;

    const std::vector<Shown>& all() const { return m_shown; }

private:
    /// Spawned actors share their make-up, so a crowd has few looks.
    std::unordered_map<const ActorDefinition*, std::optional<ActorLook>> m_looks;
    std::vector<Shown> m_shown;
};

} // namespace sandtable
