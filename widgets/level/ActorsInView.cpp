#include "widgets/level/ActorsInView.h"

#include "widgets/level/Marks.h"

namespace sandtable {

double radiusOnScreen(double scale, const ActorLook& look) {
    if (!look.isSolid()) {
        return emblemRadius;
    }
    const double radius = std::max(look.shape.extent().x, look.shape.extent().z) * scale / 2;
    return std::max(radius, look.isCharacter() ? std::clamp(scale / 2, 2.5, 7.5) : 3.0);
}

double ringOnScreen(double scale, const ActorLook& look) {
    const bool isRound = look.isCharacter() || look.shape.kind == ShapeKind::Sphere;
    return std::max(radiusOnScreen(scale, look),
                    isRound ? 0.0 : glm::length(onGround(look.shape.size)) * scale / 2) +
           4;
}

QRectF spotOf(const DebugDraw& draw, const ActorLook& look, const Whereabouts& where) {
    const Vec3 middle = draw.isFlat() ? where.pose.position : look.placeAt(where).position;
    const double scale = draw.scaleAt(middle);
    const double radius = radiusOnScreen(scale, look);
    const double upwards = std::abs(draw.wayOnScreen(middle, Vec3(0, 1, 0)).y());
    const QPointF half(radius, std::max(radius, upwards * scale * look.shape.extent().y / 2));
    QRectF spot(draw.toScreen(middle) - half, draw.toScreen(middle) + half);
    // Seen from near and above, a head is further from the middle than the feet are.
    if (!draw.isFlat() && look.isSolid()) {
        const double top = draw.toScreen(middle + Vec3(0, look.shape.extent().y / 2, 0)).y();
        spot.setTop(std::clamp(top - (radius / 4), spot.top() - half.y(), spot.top()));
    }
    return spot;
}

ActorsInView::ActorsInView(const DebugDraw& draw, const LevelScene& scene) {
    const Frame* frame = scene.frame();
    for (std::size_t index = 0; index < scene.actorCount(); ++index) {
        const ActorDefinition& actor = scene.makeUpOf(index);
        const auto [entry, isNew] = m_looks.try_emplace(&actor);
        std::optional<ActorLook>& look = entry->second;
        if (isNew && LevelScene::hasLook(actor)) {
            look = scene.lookOf(actor);
        }
        const Vec3& position = scene.positionOf(index);
        if (look && (frame == nullptr || (look->isSolid() && !frame->actors[index].isAway)) &&
            isInView(draw, position, glm::length(look->shape.size) + look->lift)) {
            m_shown.push_back({index, &*look, {look->isCharacter(), position.y}});
        }
    }
    if (draw.isFlat() && !std::ranges::is_sorted(m_shown, {}, &Shown::depth)) {
        std::ranges::stable_sort(m_shown, {}, &Shown::depth);
    }
}

} // namespace sandtable
