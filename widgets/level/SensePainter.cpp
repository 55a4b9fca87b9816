#include "widgets/level/SensePainter.h"

#include "agents/Components.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"

namespace sandtable {
namespace {

/// From calm to alarmed.
QColor colourOfSuspicion(double suspicion) {
    const QColor calm = Theme::current().sight;
    const QColor alarmed = Theme::current().alert;
    const auto mixed = [&](auto part) {
        return qRound(std::lerp((calm.*part)(), (alarmed.*part)(), suspicion));
    };
    return {mixed(&QColor::red), mixed(&QColor::green), mixed(&QColor::blue)};
}

} // namespace

Screens SensePainter::screensInView(double margin) const {
    Screens screens;
    std::map<const ActorDefinition*, std::optional<Screen>> byMakeUp;
    for (std::size_t actor = 0; actor < m_scene.actorCount(); ++actor) {
        if (!m_draw.shows(m_scene.positionOf(actor), margin)) {
            continue;
        }
        const auto [entry, isNew] = byMakeUp.try_emplace(&m_scene.makeUpOf(actor));
        std::optional<Screen>& own = entry->second;
        own = isNew ? Screen::of(*entry->first, m_scene.meshes()) : own;
        if (own) {
            screens.add(own->at(m_scene.whereaboutsOf(actor), actor));
        }
    }
    const std::vector<Record>& doors = m_scene.level().doors;
    for (std::size_t door = 0; door < doors.size(); ++door) {
        const Fields& fields = doors[door].fields;
        if (!isBridge(fields) && fields.get<bool>("blocks_sight") &&
            !m_scene.stateOf(door).standsOpen()) {
            screens.add(Screen::of(blockOf(fields)));
        }
    }
    screens.sort();
    return screens;
}

void SensePainter::paintCones() {
    const auto sightOf = [this](std::size_t actor) {
        return m_scene.makeUpOf(actor).component(sightComponent());
    };
    double furthest = 0.0;
    const std::vector<std::size_t> viewers = m_scene.annotated([&](std::size_t actor) {
        const Vec3& position = m_scene.positionOf(actor);
        const Fields* sight = sightOf(actor);
        const double range = sight != nullptr ? std::max(sight->get<double>("range"),
                                                         sight->get<double>("lose_range"))
                                              : 0.0;
        furthest = std::max(furthest, range);
        return sight != nullptr && m_draw.isPresent(position.y) && m_draw.shows(position, range);
    });
    const Screens screens = viewers.empty() ? Screens() : screensInView(furthest);
    for (const std::size_t actor : viewers) {
        paintCone(actor, *sightOf(actor), screens);
    }
}

void SensePainter::paintCone(std::size_t actor, const Fields& sight, const Screens& screens) {
    const Perception known =
        m_scene.frame() != nullptr ? m_scene.frame()->actors[actor].perception : Perception();
    const double loseRange = std::max(sight.get<double>("range"), sight.get<double>("lose_range"));
    const double range = known.seesEnemy ? loseRange : sight.get<double>("range");
    const bool showsLoseRange = loseRange > range && m_scene.isActorSelected(actor);
    const auto angle = sight.get<double>("angle");
    const Pose pose = m_scene.poseOf(actor);
    const Vec3 eye = pose.position + Vec3(0, sight.get<double>("eye_height"), 0);
    const int rays = static_cast<int>(angle * 2) + 1;
    const double reach = showsLoseRange ? loseRange : range;
    std::vector outline{eye};
    std::vector outer{eye};
    for (int ray = 0; ray <= rays; ++ray) {
        const Vec3 way = directionOf(facingOf(pose.forward) + (angle * ((1.0 * ray / rays) - 0.5)));
        double clear = reach * m_scene.level().terrain.clearFraction(eye, eye + (way * reach));
        clear *= screens.clearFraction({eye, eye + (way * clear), actor});
        outline.push_back(eye + (way * std::min(clear, range)));
        outer.push_back(eye + (way * clear));
    }
    const QColor colour = colourOfSuspicion(known.suspicion);
    m_draw.fan(outline, range, withAlpha(colour, 105 + qRound(45 * known.suspicion)),
               withAlpha(colour, 22 + qRound(28 * known.suspicion)));
    if (showsLoseRange) {
        m_painter.setPen(QPen(withAlpha(colour, 120), 1, Qt::DotLine));
        m_painter.setBrush(Qt::NoBrush);
        m_draw.polygon(outer);
    }
}

void SensePainter::paintNoises() {
    if (m_scene.frame() == nullptr) {
        return;
    }
    m_painter.setBrush(Qt::NoBrush);
    for (const Flash& flash : m_scene.frame()->flashes) {
        const bool isCall = flash.kind == Flash::Kind::Call;
        if ((isCall || flash.kind == Flash::Kind::Noise) &&
            m_draw.shows(flash.from, flash.radius)) {
            // A radio has no range to show.
            const double radius =
                (isCall && flash.radius == 0 ? 2.0 : flash.radius) * std::sqrt(flash.age);
            m_painter.setPen(
                QPen(withAlpha(isCall ? Theme::current().alert : Theme::current().sound,
                               qRound(190 * (1 - flash.age))),
                     1.3));
            m_draw.circle(flash.from, radius);
        }
    }
}

void SensePainter::paintAwareness() {
    const Frame* frame = m_scene.frame();
    if (frame == nullptr) {
        return;
    }
    m_painter.save();
    for (const std::size_t index : m_scene.annotated([&](std::size_t actor) {
             const Perception& known = frame->actors[actor].perception;
             return (known.suspicion > 0 || known.remembersEnemy || known.remembersNoise) &&
                    isInView(m_draw, m_scene.positionOf(actor), 2);
         })) {
        const ActorFrame& actor = frame->actors[index];
        const Perception& known = actor.perception;
        const Vec3& centre = actor.where.pose.position;
        if (m_scene.isActorSelected(index) && known.remembersEnemy && !known.seesEnemy) {
            paintRecollection(
                centre, known.lastSeenAt,
                withAlpha(Theme::current().alert, 70 + qRound(185 * known.certainty)));
        }
        if (m_scene.isActorSelected(index) && known.remembersNoise) {
            paintRecollection(centre, known.heardAt, Theme::current().sound);
        }
        paintMeter(spotOf(m_draw, m_scene.lookOf(*actor.makeUp), actor.where),
                   m_draw.scaleAt(centre), known);
    }
    m_painter.restore();
}

void SensePainter::paintRecollection(const Vec3& from, const Vec3& place, const QColor& colour) {
    m_painter.setPen(QPen(colour, 1.5, Qt::DotLine));
    m_painter.setBrush(Qt::NoBrush);
    m_draw.dot(place, 7);
    m_painter.setPen(QPen(withAlpha(colour, 90), 1, Qt::DotLine));
    m_draw.line(from, place);
}

// A badge that fills like a clock. It shrinks with its actor, so that it hides no crowd.
void SensePainter::paintMeter(const QRectF& actor, double scale, const Perception& known) {
    const double radius = std::clamp(scale * 0.55, 2.5, 8.0);
    const double rim = radius * 0.3;
    const QPointF centre = actor.topRight() + QPointF(radius * 0.8, -radius * 0.4);
    const QRectF box(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    const QColor colour = colourOfSuspicion(known.suspicion);
    m_painter.setPen(QPen(withAlpha(colour, 70), rim));
    m_painter.setBrush(known.seesEnemy ? colour : Theme::dark().canvas);
    m_painter.drawEllipse(box);
    m_painter.setPen(QPen(colour, rim, Qt::SolidLine, Qt::FlatCap));
    m_painter.drawArc(box, 90 * 16, -qRound(known.suspicion * 360 * 16));
    if (radius < 6) {
        return;
    }
    QFont font = m_painter.font();
    font.setPixelSize(qRound(radius * 1.4));
    font.setBold(true);
    m_painter.setFont(font);
    m_painter.setPen(Qt::white);
    m_painter.drawText(box, Qt::AlignCenter, known.seesEnemy ? "!" : "?");
}

} // namespace sandtable
