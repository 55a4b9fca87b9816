#include "widgets/level/play/ActorAt.h"

#include "widgets/level/ActorsInView.h"

namespace sandtable {

std::optional<std::size_t> actorAt(const LevelView& level, const QPointF& pixel,
                                   const std::function<bool(std::size_t)>& counts) {
    const LevelScene& scene = level.scene();
    const Viewport& view = level.viewport();
    std::optional<std::size_t> found;
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t actor = 0; actor < scene.actorCount(); ++actor) {
        constexpr double widest = 10.0;
        const double gap = QLineF(pixel, view.toScreen(scene.positionOf(actor))).length();
        if (gap < std::min(nearest, (widest * view.scale) + 10) && (!counts || counts(actor)) &&
            scene.lookOf(scene.makeUpOf(actor)).isSolid() &&
            gap <= radiusOnScreen(view.scale, scene.lookOf(scene.makeUpOf(actor))) + 3) {
            nearest = gap;
            found = actor;
        }
    }
    return found;
}

} // namespace sandtable
