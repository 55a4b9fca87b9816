#include "widgets/level/ActorPainter.h"

#include "widgets/level/Marks.h"
#include "widgets/level/ShapeOutline.h"

#include <QPainter>

namespace sandtable {
namespace {

/// With more than this, actors that look alike are drawn once, and copied.
constexpr std::size_t mostDrawnAfresh = 200;

} // namespace

ActorPainter::ActorPainter(QPainter& painter, const Viewport& view, const LevelScene& scene)
    : m_painter(painter), m_view(view), m_scene(scene) {
    painter.setRenderHint(QPainter::Antialiasing);
}

void ActorPainter::paintActors(const ActorsInView& actors) {
    const bool areFew = actors.all().size() <= mostDrawnAfresh;
    for (const ActorsInView::Shown& one : actors.all()) {
        const std::size_t index = one.index;
        const ActorLook& look = *one.look;
        const Whereabouts where = m_scene.whereaboutsOf(index);
        const bool selected = m_scene.isActorSelected(index);
        m_painter.setOpacity(
            selected || m_scene.isOnStorey(where.pose.position.y) ? 1.0 : DebugDraw::faint);
        if (areFew && look.isSolid()) {
            paintShadow(look, where);
        }
        const bool looksUpright =
            look.isSolid() && look.shape.kind != ShapeKind::Mesh &&
            (look.shape.kind != ShapeKind::Box || std::abs(where.tilt.w) > 0.999);
        if (!areFew && ringOnScreen(m_view.scale, look) < 32 && looksUpright) {
            paintSprite(look, where, selected);
        } else {
            paintRinged(look, where, selected);
        }
    }
    m_painter.setOpacity(1.0);
}

void ActorPainter::paintRinged(const ActorLook& look, const Whereabouts& where, bool selected) {
    paintActor(look, where);
    if (selected) {
        m_painter.setPen(QPen(Qt::white, 1.5));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawEllipse(m_view.toScreen(where.pose.position),
                              ringOnScreen(m_view.scale, look), ringOnScreen(m_view.scale, look));
    }
}

void ActorPainter::paintSprite(const ActorLook& look, const Whereabouts& where, bool selected) {
    const Pose& pose = where.pose;
    const double facing = roundTo(facingOf(pose.forward) / 15, 1) * 15;
    const double side = (2 * std::ceil(ringOnScreen(m_view.scale, look))) + 2;
    QImage& sprite = m_sprites[{look.colour.rgb(), look.shape.kind, look.shape.size.x,
                                look.shape.size.z, facing, selected}];
    if (sprite.isNull()) {
        const double ratio = m_painter.device()->devicePixelRatioF();
        sprite = QImage((QSizeF(side, side) * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
        sprite.setDevicePixelRatio(ratio);
        sprite.fill(Qt::transparent);
        QPainter painter(&sprite);
        const Viewport view{.size = {side, side}, .scale = m_view.scale};
        ActorPainter(painter, view, m_scene)
            .paintRinged(look, {.pose = {.forward = directionOf(facing)}}, selected);
    }
    m_painter.drawImage((m_view.toScreen(pose.position) - QPointF(side / 2, side / 2)).toPoint(),
                        sprite);
}

void ActorPainter::paintActor(const ActorLook& look, const Whereabouts& where) {
    m_painter.save();
    m_painter.setPen(QPen(look.colour.darker(260), 1.2));
    m_painter.setBrush(look.colour);
    if (!look.isSolid()) {
        paintEmblem(m_painter, m_view.toScreen(where.pose.position), look.form, look.colour);
    } else if (look.isCharacter()) {
        paintCharacter(look, where.pose);
    } else {
        paintSolid(look, where);
    }
    m_painter.restore();
}

void ActorPainter::paintCharacter(const ActorLook& look, const Pose& pose) {
    const double radius = radiusOnScreen(m_view.scale, look);
    const Vec2 size = onGround(look.shape.size);
    const Vec2 half = size * (radius / std::max(size.x, size.y));
    m_painter.translate(m_view.toScreen(pose.position));
    m_painter.rotate(-facingOf(pose.forward));
    m_painter.drawEllipse(QPointF(), half.x, half.y);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(Qt::white);
    m_painter.drawPolygon(QPolygonF{{0.8 * radius, 0},
                                    {-0.25 * radius, 0.5 * radius},
                                    {0, 0},
                                    {-0.25 * radius, -0.5 * radius}});
}

void ActorPainter::paintSolid(ActorLook look, const Whereabouts& where) {
    const Transform place = look.placeAt(where);
    const Vec3 extent = look.shape.extent();
    look.shape.size *=
        2 * radiusOnScreen(m_view.scale, look) / (std::max(extent.x, extent.z) * m_view.scale);
    m_painter.drawPath(outlineOf(m_view, look.shape, place));
    m_painter.setPen(QPen(look.colour.darker(150), 1));
    if (look.shape.kind == ShapeKind::Box) {
        const QPolygonF lid = topFaceOf(m_view, look.shape.size * 0.67, place);
        m_painter.drawPolygon(lid);
        m_painter.drawLine(lid[0], lid[2]);
    } else if (look.shape.kind == ShapeKind::Sphere) {
        // A spot on each pole shows it rolling.
        const Vec3 pole = place.rotation * Vec3(0.0, look.shape.size.x * 0.35, 0.0);
        const double spot = radiusOnScreen(m_view.scale, look) / 4;
        m_painter.setBrush(look.colour.darker(150));
        m_painter.drawEllipse(m_view.toScreen(place.position + (pole.y >= 0 ? pole : -pole)), spot,
                              spot);
    }
}

void ActorPainter::paintShadow(const ActorLook& look, const Whereabouts& where) {
    const Vec3& feet = where.pose.position;
    const double height =
        feet.y - m_scene.level().terrain.floorBelow(feet + Vec3(0, 0.3, 0)).value_or(feet.y);
    if (height > 0.05) {
        Transform place = look.placeAt(where);
        place.position += Vec3(0.22, 0.0, 0.3) * std::min(height, 8.0);
        m_painter.fillPath(outlineOf(m_view, look.shape, place), QColor(0, 0, 0, 80));
    }
}

} // namespace sandtable
