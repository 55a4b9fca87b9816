#include "widgets/level/ComponentPainter.h"

#include "bundle/Descriptors.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"
#include "widgets/level/Marks.h"

namespace sandtable {
namespace {

/// Forces range over many powers of ten.
double pixelsFor(double newtons) {
    return 9 + (6 * std::log10(1 + newtons));
}

} // namespace

ComponentPainter::ComponentPainter(DebugDraw& draw, const LevelScene& scene)
    : m_draw(draw), m_painter(draw.painter()), m_scene(scene) {
    m_painter.save();
}

ComponentPainter::~ComponentPainter() {
    m_painter.restore();
}

void ComponentPainter::paint(bool showsPhysics) {
    constexpr int mostDrawn = 1500;
    int drawn = 0;
    for (std::size_t index = 0; index < m_scene.actorCount() && drawn < mostDrawn; ++index) {
        if (isInView(m_draw, m_scene.positionOf(index), 10)) {
            paintActor(index, showsPhysics);
            ++drawn;
        }
    }
    if (const Frame* frame = m_scene.frame()) {
        if (showsPhysics) {
            paintContacts(*frame);
            paintPushes(*frame);
        }
        paintSketches(*frame);
    }
}

void ComponentPainter::paintActor(std::size_t index, bool showsPhysics) {
    constexpr std::size_t mostSelected = 60;
    const ActorDefinition& actor = m_scene.makeUpOf(index);
    const ActorFrame* live = m_scene.frame() != nullptr ? &m_scene.frame()->actors[index] : nullptr;
    const bool selected =
        m_scene.selection().size() <= mostSelected && m_scene.isActorSelected(index);
    const Vec3 position = m_scene.positionOf(index);
    m_painter.setBrush(Qt::NoBrush);
    if (const Fields* body = actor.component(bodyComponent());
        body != nullptr && (showsPhysics || selected || isTrigger(*body))) {
        paintBody(*body, m_scene.whereaboutsOf(index), live != nullptr && live->isAsleep);
    }
    if (const Fields* joint = actor.component(jointComponent())) {
        paintJoint(*joint, m_scene.whereaboutsOf(index));
    }
    if (const Fields* camera = actor.component(cameraComponent())) {
        paintCamera(*camera, m_scene.whereaboutsOf(index));
    }
    const Fields* audio = actor.component(audioComponent());
    if (audio != nullptr && live != nullptr && live->soundSeconds) {
        paintSound(*audio, position, *live->soundSeconds);
    } else if (audio != nullptr && selected) {
        m_painter.setPen(QPen(Theme::current().sound, 1, Qt::DotLine));
        m_draw.circle(position, audio->get<double>("range"));
    }
    if (live != nullptr && live->healthShare && *live->healthShare < 1) {
        paintHealth(spotOf(m_draw, m_scene.lookOf(actor), live->where), *live->healthShare);
    }
    if (const Fields* appearance = actor.component(appearanceComponent());
        appearance != nullptr && selected && live == nullptr && isLight(formOf(*appearance))) {
        paintLight(Lamp::of(*appearance, m_scene.whereaboutsOf(index).frame()));
    }
}

void ComponentPainter::paintBody(const Fields& body, const Whereabouts& where, bool isAsleep) {
    const Theme& theme = Theme::current();
    const Shape shape = shapeOf(body, m_scene.meshes());
    const bool isLoose = body["motion"] == Value("dynamic") || body["motion"] == Value("character");
    const QColor solid = isLoose && !isAsleep ? theme.movingBody : theme.stillBody;
    m_painter.setPen(QPen(isTrigger(body) ? theme.trigger : solid, 1.2));
    m_painter.setBrush(isTrigger(body) ? QBrush(withAlpha(theme.trigger, 35)) : Qt::NoBrush);
    m_draw.solid(shape, where.frame().toLevel(Transform{centreOf(body, shape)}));
    m_painter.setBrush(Qt::NoBrush);
}

void ComponentPainter::paintLight(const Lamp& lamp) {
    constexpr int rimPoints = 24;
    m_painter.setPen(QPen(Theme::current().sight, 1, Qt::DotLine));
    if (lamp.form == Form::PointLight) {
        m_draw.solid({ShapeKind::Sphere, Vec3(2 * lamp.range)}, lamp.place);
    } else if (lamp.form == Form::DirectionalLight) {
        paintArrow(lamp.place.position, lamp.direction(), 50, Theme::current().sight);
    } else {
        const double half = glm::radians(lamp.cone / 2);
        std::vector<Vec3> rim;
        for (int point = 0; point < rimPoints; ++point) {
            const Vec2 across = onGround(directionOf(360.0 * point / rimPoints)) * std::sin(half);
            rim.push_back(lamp.place.toLevel(Vec3(std::cos(half), across) * lamp.range));
            if (point % (rimPoints / 4) == 0) {
                m_draw.line(lamp.place.position, rim.back());
            }
        }
        m_draw.polygon(rim);
    }
}

void ComponentPainter::paintJoint(const Fields& joint, const Whereabouts& where) {
    const Transform frame = where.frame();
    const Vec3 place = frame.toLevel(joint.get<Vec3>("anchor"));
    const QPointF anchor = m_draw.toScreen(place);
    m_painter.setPen(QPen(Theme::current().joint, 1.3));
    m_draw.line(place, where.pose.position);
    m_painter.setBrush(Theme::dark().panel);
    if (joint["kind"] == Value("fixed")) {
        m_painter.drawRect(QRectF(anchor - QPointF(3, 3), QSizeF(6, 6)));
    } else {
        const Vec3 axis = frame.rotation * jointOf(joint, levelBody, {}).axis;
        const QPointF reach = m_draw.wayOnScreen(place, axis) * 10;
        m_painter.drawLine(anchor - reach, anchor + reach);
        m_painter.drawEllipse(anchor, 3.5, 3.5);
    }
    m_painter.setBrush(Qt::NoBrush);
}

void ComponentPainter::paintCamera(const Fields& camera, const Whereabouts& where) {
    const Vec3 eye = where.frame().toLevel(camera.get<Vec3>("offset"));
    const auto edge = [&](double side) {
        const Vec3 way = directionOf(facingOf(where.pose.forward) +
                                     (side * camera.get<double>("field_of_view") / 2));
        return eye + (way * (26 / m_draw.scaleAt(eye)));
    };
    m_painter.setPen(QPen(withAlpha(Theme::current().path, 170), 1.2));
    m_draw.polygon(std::array{eye, edge(-1), edge(1)});
}

void ComponentPainter::paintSound(const Fields& audio, const Vec3& position, double seconds) {
    constexpr double ringSeconds = 0.8;
    const double share =
        (audio["plays"] == Value("in_a_loop") ? std::fmod(seconds, ringSeconds) : seconds) /
        ringSeconds;
    if (share < 1) {
        m_painter.setPen(QPen(withAlpha(Theme::current().sound, qRound(200 * (1 - share))), 1.5));
        m_draw.circle(position, audio.get<double>("range") * share);
    }
}

void ComponentPainter::paintHealth(const QRectF& actor, double share) {
    const QRectF bar(QPointF(actor.center().x() - 11, actor.top() - 8), QSizeF(22, 4));
    m_painter.fillRect(bar.adjusted(-1, -1, 1, 1), Theme::dark().panel);
    m_painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * share, bar.height())),
                       share > 0.35 ? Theme::current().open : Theme::current().alert);
}

void ComponentPainter::paintContacts(const Frame& frame) {
    constexpr std::size_t mostContacts = 4000;
    for (const ContactPoint& contact : frame.contacts | std::views::take(mostContacts)) {
        if (!isInView(m_draw, contact.position, 1)) {
            continue;
        }
        m_painter.fillRect(
            QRectF(m_draw.toScreen(contact.position) - QPointF(1.5, 1.5), QSizeF(3, 3)),
            Theme::current().contact);
        // Most stand on the floor, and from above their normals would be so many rings.
        if (glm::length(onGround(contact.normal)) > 0.2) {
            paintArrow(contact.position, contact.normal, pixelsFor(contact.force),
                       Theme::current().contact);
        }
    }
}

void ComponentPainter::paintPushes(const Frame& frame) {
    for (const ShownPush& push : frame.pushes) {
        const double size = glm::length(push.push);
        if (size == 0 || !isInView(m_draw, push.position, 5)) {
            continue;
        }
        paintArrow(push.position, push.push / size, 10 + pixelsFor(size), Theme::current().force);
        if (frame.pushes.size() <= 12) {
            paintPlate(m_painter, m_draw.toScreen(push.position) - QPointF(0, 34),
                       (push.isImpulse ? tr("%L1 N·s") : tr("%L1 N")).arg(size, 0, 'f', 0), false);
        }
    }
}

void ComponentPainter::paintArrow(const Vec3& from, const Vec3& direction, double pixels,
                                  const QColor& colour) {
    const QPointF start = m_draw.toScreen(from);
    m_painter.setPen(QPen(colour, 1.5));
    const QPointF way = m_draw.wayOnScreen(from, direction);
    if (QLineF({}, way).length() <= 0.2) {
        m_painter.drawEllipse(start, 5, 5);
        m_painter.drawEllipse(start, 1, 1);
        return;
    }
    const QPointF tip = start + (way * pixels);
    m_painter.drawLine(start, tip);
    paintArrowTip(m_painter, start, tip, colour);
}

void ComponentPainter::paintSketches(const Frame& frame) {
    m_painter.setBrush(Qt::NoBrush);
    for (const Sketch& sketch : frame.sketches) {
        m_painter.setPen(QPen(QColor(sketch.colour), 1.5));
        if (sketch.kind == Sketch::Kind::Line) {
            m_draw.line(sketch.from, sketch.to);
        } else if (sketch.kind == Sketch::Kind::Circle) {
            m_draw.circle(sketch.from, sketch.radius);
        } else {
            paintPlate(m_painter, m_draw.toScreen(sketch.from), toQt(sketch.text), false);
        }
    }
}

} // namespace sandtable
