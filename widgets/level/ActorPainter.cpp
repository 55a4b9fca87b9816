#include "widgets/level/ActorPainter.h"

#include "agents/Components.h"
#include "bundle/Descriptors.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"
#include "widgets/level/MotionPainter.h"
#include "widgets/level/PlateLayout.h"
#include "widgets/level/ShapeOutline.h"

#include <QPainter>
#include <unordered_map>

namespace sandtable {
namespace {

/// With more than this, actors that look alike are drawn once, and copied.
constexpr std::size_t mostDrawnAfresh = 200;

} // namespace

ActorPainter::ActorPainter(QPainter& painter, const Viewport& view, const LevelScene& scene)
    : m_painter(painter), m_view(view), m_scene(scene) {
    painter.setRenderHint(QPainter::Antialiasing);
}

double ActorPainter::radiusOnScreen(const Viewport& view, const ActorLook& look) {
    const double radius = std::max(look.shape.extent().x, look.shape.extent().z) * view.scale / 2;
    return std::max(radius, look.isCharacter() ? std::clamp(view.scale / 2, 2.5, 7.5) : 3.0);
}

void ActorPainter::paintRoutes() {
    std::set<Id> walked;
    for (const Mention& mention : m_scene.mentions()) {
        if (mention.to.kind == ObjectKind::Route && m_scene.selection().contains(mention.from)) {
            walked.insert(mention.to.id);
        }
    }
    for (const Route& route : m_scene.level().routes) {
        const bool isHere = std::ranges::any_of(
            route.points, [&](const Vec3& point) { return m_scene.isOnStorey(point.y); });
        m_painter.setOpacity(isHere ? 1.0 : 0.3);
        paintRoute(route, route.settings.get<bool>("loop"),
                   walked.contains(route.id) || m_scene.isSelected(ObjectKind::Route, route.id));
    }
    m_painter.setOpacity(1.0);
}

void ActorPainter::paintStop(const QPointF& centre, const RouteStop& stop, bool emphasised) {
    const Vec3 ahead = stop.facing ? directionOf(*stop.facing) : Vec3(0.0);
    if (stop.facing) {
        const QPointF tip = centre + (QPointF(ahead.x, ahead.z) * (emphasised ? 20 : 13));
        m_painter.drawLine(centre, tip);
        paintArrowTip(m_painter, centre, tip, m_painter.pen().color());
    }
    if (stop.wait > 0 && emphasised) {
        paintPlate(m_painter, centre + QPointF(0, ahead.z > 0.3 ? -24 : 10),
                   tr("%1 s").arg(stop.wait));
    }
}

void ActorPainter::paintRoute(const Route& route, bool loops, bool emphasised) {
    const QColor colour = withAlpha(Theme::current().route, emphasised ? 255 : 130);
    QPolygonF line;
    for (const Vec3& point : route.points) {
        line << m_view.toScreen(point);
    }
    m_painter.setPen(QPen(colour, 1.3, Qt::DashLine));
    m_painter.setBrush(Qt::NoBrush);
    if (loops && line.size() > 2) {
        m_painter.drawPolygon(line);
    } else {
        m_painter.drawPolyline(line);
    }
    QFont small = m_painter.font();
    small.setPixelSize(9);
    m_painter.save();
    m_painter.setFont(small);
    m_painter.setPen(QPen(colour, 1.3));
    m_painter.setBrush(Theme::dark().panel);
    const double radius = emphasised ? 7 : 3;
    for (qsizetype index = 0; index < line.size(); ++index) {
        paintStop(line[index], route.stopAt(index), emphasised);
        m_painter.drawEllipse(line[index], radius, radius);
        if (emphasised) {
            m_painter.drawText(QRectF(line[index] - QPointF(10, 10), QSizeF(20, 20)),
                               Qt::AlignCenter, QString::number(index + 1));
        }
    }
    m_painter.restore();
}

void ActorPainter::paintPaths() {
    if (m_scene.frame() == nullptr) {
        return;
    }
    const std::vector<ActorFrame>& actors = m_scene.frame()->actors;
    m_painter.setBrush(Qt::NoBrush);
    for (const std::size_t index : m_scene.annotated([&](std::size_t actor) {
             return !actors[actor].pathAhead.empty() &&
                    m_view.shows(onGround(m_scene.positionOf(actor)), 20);
         })) {
        const ActorFrame& actor = actors[index];
        QPolygonF line{m_view.toScreen(actor.where.pose.position)};
        for (const Vec3& corner : actor.pathAhead) {
            line << m_view.toScreen(corner);
        }
        m_painter.setPen(QPen(withAlpha(Theme::current().path, 170), 1.5));
        m_painter.drawPolyline(line);
    }
}

void ActorPainter::paintActors() {
    // Spawned actors share their make-up, so a crowd has few looks.
    std::unordered_map<const ActorDefinition*, std::optional<ActorLook>> looks;
    std::vector<Shown> shown;
    for (std::size_t index = 0; index < m_scene.actorCount(); ++index) {
        const ActorDefinition& actor = m_scene.makeUpOf(index);
        const auto [entry, isNew] = looks.try_emplace(&actor);
        std::optional<ActorLook>& look = entry->second;
        // A door is drawn as one, unless it has a look of its own.
        if (isNew && (actor.component(doorComponent()) == nullptr ||
                      actor.component(appearanceComponent()) != nullptr)) {
            look = m_scene.lookOf(actor);
        }
        const Vec3& position = m_scene.positionOf(index);
        const bool isAway = m_scene.frame() != nullptr && m_scene.frame()->actors[index].isAway;
        if (look && !isAway && m_view.shows(onGround(position), glm::length(look->shape.size))) {
            shown.push_back({index, &*look, {look->isCharacter(), position.y}});
        }
    }
    // From the bottom up, and characters last, so that nobody is hidden under a crate.
    if (!std::ranges::is_sorted(shown, {}, &Shown::depth)) {
        std::ranges::stable_sort(shown, {}, &Shown::depth);
    }
    const bool areFew = shown.size() <= mostDrawnAfresh;
    for (const Shown& one : shown) {
        const std::size_t index = one.index;
        const ActorLook& look = *one.look;
        const Whereabouts where = m_scene.whereaboutsOf(index);
        const bool selected = m_scene.isActorSelected(index);
        m_painter.setOpacity(selected || m_scene.isOnStorey(where.pose.position.y) ? 1.0 : 0.35);
        if (areFew) {
            paintShadow(look, where);
        }
        const bool looksUpright =
            look.shape.kind != ShapeKind::Mesh &&
            (look.shape.kind != ShapeKind::Box || std::abs(where.tilt.w) > 0.999);
        if (!areFew && ringOf(look) < 32 && looksUpright) {
            paintSprite(look, where, selected);
        } else {
            paintRinged(look, where, selected);
        }
    }
    m_painter.setOpacity(1.0);
    if (const Frame* frame = m_scene.frame()) {
        paintMotion(m_painter, m_view, *frame);
    }
    paintNames(shown);
}

void ActorPainter::paintNames(const std::vector<Shown>& shown) {
    const bool namesAll =
        m_view.scale > 8 &&
        std::cmp_less_equal(
            std::ranges::count_if(shown, [](const Shown& one) { return one.look->isCharacter(); }),
            LevelScene::mostAnnotated);
    const auto squareRound = [this](const Shown& one, double reach) {
        return QRectF(m_view.toScreen(m_scene.positionOf(one.index)), QSizeF(0, 0))
            .adjusted(-reach, -reach, reach, reach);
    };
    std::vector<const Shown*> named;
    std::vector<QRectF> bodies;
    for (const Shown& one : shown) {
        const bool selected = m_scene.selection().size() <= LevelScene::mostAnnotated &&
                              m_scene.isActorSelected(one.index);
        if (selected || (namesAll && one.look->isCharacter() &&
                         m_scene.isOnStorey(m_scene.positionOf(one.index).y))) {
            named.insert(selected ? named.begin() : named.end(), &one);
            bodies.push_back(squareRound(one, radiusOnScreen(m_view, *one.look)));
        }
    }
    PlateLayout layout(m_view.size, std::move(bodies));
    for (const Shown* one : named) {
        const bool selected = m_scene.isActorSelected(one->index);
        const QString trouble = troubleOf(one->index);
        const QString text =
            nameOf(one->index) + trouble + (selected ? readingsOf(one->index) : QString());
        // Behind the actor, where it hides nothing that the actor is heading for.
        if (const std::optional<QRectF> box = layout.place(
                plateSize(m_painter, text), squareRound(*one, ringOf(*one->look) + 2),
                m_scene.poseOf(one->index).forward.z > 0.3, selected || !trouble.isEmpty())) {
            paintPlate(m_painter, {box->center().x(), box->top()}, text, selected);
        }
    }
}

double ActorPainter::ringOf(const ActorLook& look) const {
    const bool isRound = look.isCharacter() || look.shape.kind == ShapeKind::Sphere;
    return std::max(radiusOnScreen(m_view, look),
                    isRound ? 0.0 : glm::length(onGround(look.shape.size)) * m_view.scale / 2) +
           4;
}

void ActorPainter::paintRinged(const ActorLook& look, const Whereabouts& where, bool selected) {
    paintActor(look, where);
    if (selected) {
        m_painter.setPen(QPen(Qt::white, 1.5));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawEllipse(m_view.toScreen(where.pose.position), ringOf(look), ringOf(look));
    }
}

void ActorPainter::paintSprite(const ActorLook& look, const Whereabouts& where, bool selected) {
    const Pose& pose = where.pose;
    const double facing = roundTo(facingOf(pose.forward) / 15, 1) * 15;
    const double side = (2 * std::ceil(ringOf(look))) + 2;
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

QString ActorPainter::nameOf(std::size_t actor) const {
    return toQt(m_scene.frame() != nullptr ? m_scene.frame()->actors[actor].name
                                           : m_scene.makeUpOf(actor).name);
}

QString ActorPainter::troubleOf(std::size_t actor) const {
    const std::map<MoveStatus, QString> troubles{{MoveStatus::Partial, tr("as near as it gets")},
                                                 {MoveStatus::Unreachable, tr("unreachable")},
                                                 {MoveStatus::OffMesh, tr("off the mesh")},
                                                 {MoveStatus::OutOfBudget, tr("out of budget")},
                                                 {MoveStatus::Stuck, tr("stuck")}};
    const QString* trouble = m_scene.frame() != nullptr
                                 ? findIn(troubles, m_scene.frame()->actors[actor].move)
                                 : nullptr;
    return trouble != nullptr ? tr(": %1").arg(*trouble) : QString();
}

QString ActorPainter::readingsOf(std::size_t actor) const {
    if (m_scene.frame() == nullptr) {
        return {};
    }
    const ActorFrame& live = m_scene.frame()->actors[actor];
    QString text = tr(" · %1 m/s").arg(glm::length(live.where.velocity), 0, 'f', 1);
    if (const Fields* health = live.makeUp->component(healthComponent());
        health != nullptr && live.healthShare) {
        text +=
            tr(" · health %1").arg(*live.healthShare * health->get<double>("health"), 0, 'g', 4);
    }
    if (live.rounds) {
        text += *live.rounds > 0 ? tr(" · rounds %1").arg(*live.rounds) : tr(" · empty");
    }
    for (const auto& [field, amount] : live.stocks) {
        text += QString(" · %1 %2").arg(toQt(field->name)).arg(amount);
    }
    return text;
}

void ActorPainter::paintActor(const ActorLook& look, const Whereabouts& where) {
    m_painter.save();
    m_painter.setPen(QPen(look.colour.darker(260), 1.2));
    m_painter.setBrush(look.colour);
    if (look.isCharacter()) {
        paintCharacter(look, where.pose);
    } else {
        paintSolid(look, where);
    }
    m_painter.restore();
}

void ActorPainter::paintCharacter(const ActorLook& look, const Pose& pose) {
    const double radius = radiusOnScreen(m_view, look);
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
        2 * radiusOnScreen(m_view, look) / (std::max(extent.x, extent.z) * m_view.scale);
    m_painter.drawPath(outlineOf(m_view, look.shape, place));
    m_painter.setPen(QPen(look.colour.darker(150), 1));
    if (look.shape.kind == ShapeKind::Box) {
        const QPolygonF lid = topFaceOf(m_view, look.shape.size * 0.67, place);
        m_painter.drawPolygon(lid);
        m_painter.drawLine(lid[0], lid[2]);
    } else if (look.shape.kind == ShapeKind::Sphere) {
        // A spot on each pole shows it rolling.
        const Vec3 pole = place.rotation * Vec3(0.0, look.shape.size.x * 0.35, 0.0);
        const double spot = radiusOnScreen(m_view, look) / 4;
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
