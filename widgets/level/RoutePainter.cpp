#include "widgets/level/RoutePainter.h"

#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"
#include "widgets/level/Marks.h"

namespace sandtable {
namespace {

void paintStop(DebugDraw& draw, const Vec3& point, const RouteStop& stop, bool emphasised) {
    QPainter& painter = draw.painter();
    const QPointF centre = draw.toScreen(point);
    const QPointF ahead =
        stop.facing ? draw.wayOnScreen(point, directionOf(*stop.facing)) : QPointF();
    if (stop.facing) {
        const QPointF tip = centre + (ahead * (emphasised ? 20 : 13));
        painter.drawLine(centre, tip);
        paintArrowTip(painter, centre, tip, painter.pen().color());
    }
    if (stop.wait > 0 && emphasised) {
        paintPlate(painter, centre + QPointF(0, ahead.y() > 0.3 ? -24 : 10),
                   QObject::tr("%1 s").arg(stop.wait));
    }
}

} // namespace

void paintRoutes(DebugDraw& draw, const LevelScene& scene) {
    std::set<Id> walked;
    for (const Mention& mention : scene.mentions()) {
        if (mention.to.kind == ObjectKind::Route && scene.selection().contains(mention.from)) {
            walked.insert(mention.to.id);
        }
    }
    for (const Route& route : scene.level().routes) {
        double presence = 0.0;
        for (const Vec3& point : route.points) {
            presence = std::max(presence, draw.presenceAt(point.y));
        }
        draw.painter().setOpacity(presence);
        paintRoute(draw, route, route.settings.get<bool>("loop"),
                   walked.contains(route.id) || scene.isSelected(ObjectKind::Route, route.id));
    }
    draw.painter().setOpacity(1.0);
}

void paintRoute(DebugDraw& draw, const Route& route, bool loops, bool emphasised) {
    QPainter& painter = draw.painter();
    const QColor colour = withAlpha(Theme::current().route, emphasised ? 255 : 130);
    painter.save();
    painter.setPen(QPen(colour, 1.3, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    if (loops && route.points.size() > 2) {
        draw.polygon(route.points);
    } else {
        draw.polyline(route.points);
    }
    QFont small = painter.font();
    small.setPixelSize(9);
    painter.setFont(small);
    painter.setPen(QPen(colour, 1.3));
    painter.setBrush(Theme::dark().panel);
    for (std::size_t index = 0; index < route.points.size(); ++index) {
        const Vec3& point = route.points[index];
        paintStop(draw, point, route.stopAt(index), emphasised);
        if (emphasised) {
            draw.dot(point, 7);
            painter.drawText(QRectF(draw.toScreen(point) - QPointF(10, 10), QSizeF(20, 20)),
                             Qt::AlignCenter, QString::number(index + 1));
        } else {
            draw.circle(point, 3 / draw.scaleAt(point));
        }
    }
    painter.restore();
}

void paintPaths(DebugDraw& draw, const LevelScene& scene) {
    if (scene.frame() == nullptr) {
        return;
    }
    const std::vector<ActorFrame>& actors = scene.frame()->actors;
    draw.painter().setPen(QPen(withAlpha(Theme::current().path, 170), 1.5));
    for (const std::size_t index : scene.annotated([&](std::size_t actor) {
             return !actors[actor].pathAhead.empty() && isInView(draw, scene.positionOf(actor), 20);
         })) {
        const ActorFrame& actor = actors[index];
        std::vector line{actor.where.pose.position};
        line.insert(line.end(), actor.pathAhead.begin(), actor.pathAhead.end());
        draw.polyline(line);
    }
}

} // namespace sandtable
