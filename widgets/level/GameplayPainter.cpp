#include "widgets/level/GameplayPainter.h"

#include "agents/Components.h"
#include "bundle/MotionDescriptors.h"
#include "project/Sections.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"
#include "widgets/level/Marks.h"

namespace sandtable {
namespace {

QColor colourOfTag(const Project& project, const Id& tag) {
    const Entry* entry = findIn(project.settings->tags, tag);
    return colourValue(
        withDefaults(tagDescriptor(), entry != nullptr ? entry->properties : Properties())
            .get<std::string>("colour"));
}

void paintSlotsOf(DebugDraw& draw, const LevelScene& scene, std::size_t actor,
                  const SlotLayout& layout) {
    const Pose owner = scene.poseOf(actor);
    const QColor colour = colourOfTag(scene.project(), layout.tag);
    const double scale = draw.scaleAt(owner.position);
    const double radius = std::clamp(scale * 0.42, 2.5, 14.0) / scale;
    QPainter& painter = draw.painter();
    const std::span<const SlotLook> looks = scene.frame() != nullptr
                                                ? std::span(scene.frame()->actors[actor].slots)
                                                : std::span<const SlotLook>();
    for (std::size_t slot = 0; slot < layout.count; ++slot) {
        const Pose pose = layout.slotAt(owner, slot);
        const SlotLook look = slot < looks.size() ? looks[slot] : SlotLook::Free;
        painter.setPen(QPen(withAlpha(colour, look == SlotLook::Resting ? 110 : 220), 1.2,
                            look == SlotLook::Resting ? Qt::DotLine : Qt::SolidLine));
        painter.setBrush(withAlpha(colour, look == SlotLook::Taken ? 150 : 20));
        draw.circle(pose.position, radius);
        draw.line(pose.position + (pose.forward * radius),
                  pose.position + (pose.forward * radius * 1.5));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, 130));
    const bool showsQueue = scene.frame() == nullptr || scene.isActorSelected(actor);
    for (std::size_t place = 0; showsQueue && place < layout.queueRoom; ++place) {
        draw.circle(layout.queueAt(owner, place).position, 1.5 / scale);
    }
}

void paintShots(DebugDraw& draw, const Frame& frame) {
    QPainter& painter = draw.painter();
    const QColor colour = Theme::current().shot;
    for (const Flash& flash : frame.flashes) {
        const int alpha = qRound(255 * (1 - flash.age));
        if (flash.kind == Flash::Kind::Tracer) {
            painter.setPen(QPen(withAlpha(colour, alpha), 1.3));
            draw.line(flash.from, flash.to);
        } else if (flash.kind == Flash::Kind::Blast) {
            painter.setPen(QPen(withAlpha(colour, alpha), 1.3));
            painter.setBrush(withAlpha(Theme::current().alert, alpha / 3));
            draw.circle(flash.from, flash.radius);
        }
    }
    painter.setPen(QPen(colour, 2.2, Qt::SolidLine, Qt::RoundCap));
    for (const Shots::Projectile& shot : frame.projectiles) {
        const double longest = std::max(0.5, 6 / draw.scaleAt(shot.position));
        const double seconds = longest / std::max(glm::length(shot.velocity), longest);
        draw.line(shot.position, shot.position - (shot.velocity * seconds));
    }
}

void paintStocks(DebugDraw& draw, const LevelScene& scene, const ActorFrame& actor) {
    QPainter& painter = draw.painter();
    const Pose& pose = actor.where.pose;
    const QRectF spot = spotOf(draw, scene.lookOf(*actor.makeUp), actor.where);
    const QPointF centre = spot.center();
    if (actor.makeUp->component(navigationComponent()) != nullptr) {
        if (std::ranges::any_of(actor.stocks, [](const auto& stock) { return stock.second > 0; })) {
            const double side = std::clamp(draw.scaleAt(pose.position) * 0.35, 3.0, 8.0);
            const QPointF back = draw.wayOnScreen(pose.position, pose.forward);
            painter.fillRect(
                QRectF(centre - (back * side) - QPointF(side / 2, side / 2), QSizeF(side, side)),
                Theme::current().rounding);
        }
        return;
    }
    QStringList lines;
    for (const auto& [field, amount] : actor.stocks) {
        lines << toQt(field->name) + ' ' + QString::number(amount, 'g', 9);
    }
    // On a building, and under anything smaller.
    const double radius = spot.height() / 2;
    if (radius > 5) {
        paintPlate(painter, centre + QPointF(0, radius > 9 ? -7 : radius + 2), lines.join(" · "),
                   true);
    }
}

} // namespace

void paintSlots(DebugDraw& draw, const LevelScene& scene) {
    constexpr int mostObjects = 500;
    int drawn = 0;
    for (std::size_t actor = 0; actor < scene.actorCount() && drawn < mostObjects; ++actor) {
        const Vec3& position = scene.positionOf(actor);
        const Fields* component =
            draw.shows(position, 20) ? scene.makeUpOf(actor).component(slotsComponent()) : nullptr;
        if (component != nullptr && draw.isPresent(position.y)) {
            paintSlotsOf(draw, scene, actor, SlotLayout(*component));
            ++drawn;
        }
    }
}

void paintGameplay(DebugDraw& draw, const LevelScene& scene) {
    const Frame* frame = scene.frame();
    if (frame == nullptr) {
        return;
    }
    QPainter& painter = draw.painter();
    paintShots(draw, *frame);
    for (const ActorFrame& actor : frame->actors) {
        if (!isInView(draw, actor.where.pose.position, 3)) {
            continue;
        }
        if (actor.isAway) {
            painter.setPen(
                QPen(withAlpha(scene.lookOf(*actor.makeUp).colour, 150), 1, Qt::DotLine));
            painter.setBrush(Qt::NoBrush);
            draw.dot(actor.where.pose.position, 6);
        } else if (!actor.stocks.empty()) {
            paintStocks(draw, scene, actor);
        }
    }
}

} // namespace sandtable
