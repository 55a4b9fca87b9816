#include "widgets/level/GameplayPainter.h"

#include "agents/Components.h"
#include "bundle/MotionDescriptors.h"
#include "project/Sections.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/Marks.h"

#include <QPainter>

namespace sandtable {
namespace {

QColor colourOfTag(const Project& project, const Id& tag) {
    const Entry* entry = findIn(project.settings->tags, tag);
    return colourValue(
        withDefaults(tagDescriptor(), entry != nullptr ? entry->properties : Properties())
            .get<std::string>("colour"));
}

void paintSlotsOf(QPainter& painter, const Viewport& view, const LevelScene& scene,
                  std::size_t actor, const SlotLayout& layout) {
    const Pose owner = scene.poseOf(actor);
    const QColor colour = colourOfTag(scene.project(), layout.tag);
    const double radius = std::clamp(view.scale * 0.42, 2.5, 14.0);
    const std::span<const SlotLook> looks = scene.frame() != nullptr
                                                ? std::span(scene.frame()->actors[actor].slots)
                                                : std::span<const SlotLook>();
    for (std::size_t slot = 0; slot < layout.count; ++slot) {
        const Pose pose = layout.slotAt(owner, slot);
        const QPointF centre = view.toScreen(pose.position);
        const QPointF ahead(pose.forward.x, pose.forward.z);
        const SlotLook look = slot < looks.size() ? looks[slot] : SlotLook::Free;
        painter.setPen(QPen(withAlpha(colour, look == SlotLook::Resting ? 110 : 220), 1.2,
                            look == SlotLook::Resting ? Qt::DotLine : Qt::SolidLine));
        painter.setBrush(withAlpha(colour, look == SlotLook::Taken ? 150 : 20));
        painter.drawEllipse(centre, radius, radius);
        painter.drawLine(centre + (ahead * radius), centre + (ahead * radius * 1.5));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, 130));
    const bool showsQueue = scene.frame() == nullptr || scene.isActorSelected(actor);
    for (std::size_t place = 0; showsQueue && place < layout.queueRoom; ++place) {
        painter.drawEllipse(view.toScreen(layout.queueAt(owner, place).position), 1.5, 1.5);
    }
}

void paintShots(QPainter& painter, const Viewport& view, const Frame& frame) {
    const QColor colour = Theme::current().shot;
    for (const Flash& flash : frame.flashes) {
        const int alpha = qRound(255 * (1 - flash.age));
        if (flash.kind == Flash::Kind::Tracer) {
            painter.setPen(QPen(withAlpha(colour, alpha), 1.3));
            painter.drawLine(view.toScreen(flash.from), view.toScreen(flash.to));
        } else if (flash.kind == Flash::Kind::Blast) {
            painter.setPen(QPen(withAlpha(colour, alpha), 1.3));
            painter.setBrush(withAlpha(Theme::current().alert, alpha / 3));
            painter.drawEllipse(view.toScreen(flash.from), flash.radius * view.scale,
                                flash.radius * view.scale);
        }
    }
    painter.setPen(QPen(colour, 2.2, Qt::SolidLine, Qt::RoundCap));
    for (const Shots::Projectile& shot : frame.projectiles) {
        const Vec2 tail = noLongerThan(onGround(shot.velocity), std::max(0.5, 6 / view.scale));
        painter.drawLine(view.toScreen(shot.position),
                         view.toScreen(onGround(shot.position) - tail));
    }
}

void paintStocks(QPainter& painter, const Viewport& view, const LevelScene& scene,
                 const ActorFrame& actor) {
    const QPointF centre = view.toScreen(actor.where.pose.position);
    if (actor.makeUp->component(navigationComponent()) != nullptr) {
        if (std::ranges::any_of(actor.stocks, [](const auto& stock) { return stock.second > 0; })) {
            const double side = std::clamp(view.scale * 0.35, 3.0, 8.0);
            const QPointF back(actor.where.pose.forward.x, actor.where.pose.forward.z);
            painter.fillRect(
                QRectF(centre - (back * side) - QPointF(side / 2, side / 2), QSizeF(side, side)),
                Theme::current().rounding);
        }
        return;
    }
    QStringList lines;
    for (const auto& [field, amount] : actor.stocks) {
        lines << QString("%1 %2").arg(toQt(field->name)).arg(amount, 0, 'g', 9);
    }
    // On a building, and under anything smaller.
    const double radius = ActorPainter::radiusOnScreen(view, scene.lookOf(*actor.makeUp));
    if (radius > 5) {
        paintPlate(painter, centre + QPointF(0, radius > 9 ? -7 : radius + 2), lines.join(" · "),
                   true);
    }
}

} // namespace

void paintSlots(QPainter& painter, const Viewport& view, const LevelScene& scene) {
    constexpr int mostObjects = 500;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    int drawn = 0;
    for (std::size_t actor = 0; actor < scene.actorCount() && drawn < mostObjects; ++actor) {
        const Vec3& position = scene.positionOf(actor);
        const Fields* component = view.shows(onGround(position), 20)
                                      ? scene.makeUpOf(actor).component(slotsComponent())
                                      : nullptr;
        if (component != nullptr && scene.isOnStorey(position.y)) {
            paintSlotsOf(painter, view, scene, actor, SlotLayout(*component));
            ++drawn;
        }
    }
    painter.restore();
}

void paintGameplay(QPainter& painter, const Viewport& view, const LevelScene& scene) {
    const Frame* frame = scene.frame();
    if (frame == nullptr) {
        return;
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintShots(painter, view, *frame);
    for (const ActorFrame& actor : frame->actors) {
        if (!view.shows(onGround(actor.where.pose.position), 3)) {
            continue;
        }
        if (actor.isAway) {
            painter.setPen(
                QPen(withAlpha(scene.lookOf(*actor.makeUp).colour, 150), 1, Qt::DotLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(view.toScreen(actor.where.pose.position), 6, 6);
        } else if (!actor.stocks.empty()) {
            paintStocks(painter, view, scene, actor);
        }
    }
    painter.restore();
}

} // namespace sandtable
