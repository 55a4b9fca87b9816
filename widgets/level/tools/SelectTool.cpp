#include "project/Sections.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/MarkupPicking.h"

#include <QCoreApplication>
#include <QPainter>

namespace sandtable {
namespace {

constexpr double grabPixels = 8.0;

class SelectTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        m_pressed = pointer;
        m_moved = false;
        m_grip = pick(pointer.pixel);
        session().select(m_grip.part == Part::None ? std::nullopt : std::optional(m_grip.object));
    }

    void drag(const Pointer& pointer) override {
        m_moved = m_moved || hasLeft(m_pressed.pixel, pointer);
        if (!m_moved || m_grip.part == Part::None || m_grip.part == Part::Fixed) {
            return;
        }
        const Vec3 target = targetFor(pointer);
        session().preview([&](Project& project) {
            if (m_grip.part == Part::FacingHandle) {
                setField(project, m_grip.object, placementDescriptor(), "facing",
                         facingTowards(m_grip.position, pointer));
            } else {
                movePoint(project, m_grip.object, m_grip.point, target);
            }
        });
    }

    void release() override {
        session().commitGesture(m_grip.part == Part::FacingHandle ? tr("Turn") : tr("Move"));
    }

    void paint(QPainter& painter, const std::optional<Pointer>& /*hover*/) const override {
        if (const auto actor = turnableActor()) {
            const QLineF arm = facingArm(*actor);
            painter.setPen(QPen(Qt::white, 1.2));
            painter.setBrush(Theme::current().accent);
            painter.drawLine(arm);
            painter.drawEllipse(arm.p2(), 4, 4);
        }
    }

private:
    enum class Part : std::uint8_t { None, Body, FacingHandle, Point, Fixed };
    struct Grip {
        Part part = Part::None;
        ObjectRef object;
        Vec3 position{};
        std::size_t point = 0;
        bool followsByOffset = false; ///< Rather than jumping to the pointer.
    };

    const LevelScene& scene() const { return context().scene; }

    /// What was on the floor stays on it, and what was above it stays as far above.
    Vec3 targetFor(const Pointer& pointer) const {
        if (m_grip.part == Part::Point && !m_grip.followsByOffset) {
            return pointer.snapped; // On the storey shown, which is how a link gets to join two.
        }
        const Vec2 from = onGround(m_grip.position);
        const Vec2 to = m_grip.followsByOffset
                            ? from + onGround(pointer.snapped - m_pressed.snapped)
                            : onGround(pointer.snapped);
        // A mesh would climb onto itself.
        const bool keepsHeight =
            m_grip.object.kind == ObjectKind::PlacedMesh || !scene().isOnStorey(m_grip.position.y);
        const double height =
            m_grip.position.y + (keepsHeight ? 0.0 : scene().floorAt(to) - scene().floorAt(from));
        return glm::clamp(Vec3(roundTo(to.x, 1000), roundTo(height, 1000), roundTo(to.y, 1000)),
                          -maxCoordinate, maxCoordinate);
    }

    std::optional<std::size_t> turnableActor() const {
        const auto& selection = session().selection();
        return selection && selection->kind == ObjectKind::Actor && !session().isLocked()
                   ? indexOfId(scene().level().actors, selection->id)
                   : std::nullopt;
    }

    double radiusOf(std::size_t actor) const {
        return ActorPainter::radiusOnScreen(context().view,
                                            scene().lookOf(scene().level().actors[actor]));
    }

    QLineF facingArm(std::size_t actor) const {
        const Pose pose = scene().poseOf(actor);
        const QPointF centre = context().view.toScreen(pose.position);
        const QPointF direction(pose.forward.x, pose.forward.z);
        return {centre + (direction * (radiusOf(actor) + 4)),
                centre + (direction * (radiusOf(actor) + 22))};
    }

    Grip gripOnActor(Part part, std::size_t actor) const {
        return {part, inLevel(ObjectKind::Actor, scene().level().actors[actor].id),
                scene().poseOf(actor).position};
    }

    Grip pick(const QPointF& pixel) const {
        if (const auto actor = turnableActor();
            actor && QLineF(pixel, facingArm(*actor).p2()).length() < grabPixels) {
            return gripOnActor(Part::FacingHandle, *actor);
        }
        // An actor often stands on a point of its route. The selected route's point wins.
        Grip onRoute = pickRoute(pixel);
        if (onRoute.part == Part::Point && session().isSelected(onRoute.object)) {
            return onRoute;
        }
        Grip grip = onRoute;
        const ObjectRef selected = session().selection().value_or(ObjectRef());
        if (const auto markup = pickMarkup(scene(), context().view, pixel, selected);
            markup &&
            (onRoute.part == Part::None || (onRoute.part == Part::Fixed && !markup->isWide) ||
             markup->object == selected)) {
            const bool isPoint = markup->object.kind == ObjectKind::Link ||
                                 markup->object.kind == ObjectKind::WaypointGraph;
            grip = {markup->isWide && markup->object != selected ? Part::Fixed : Part::Point,
                    markup->object, markup->position, markup->point, !isPoint};
        }
        double nearest = std::numeric_limits<double>::infinity();
        for (std::size_t actor = 0; actor < scene().level().actors.size(); ++actor) {
            const double distance =
                QLineF(pixel, context().view.toScreen(scene().poseOf(actor).position)).length();
            if (distance < nearest && distance < radiusOf(actor) + 3) {
                nearest = distance;
                grip = gripOnActor(Part::Body, actor);
            }
        }
        return grip;
    }

    Grip pickRoute(const QPointF& pixel) const {
        const Vec2 place = context().view.toGround(pixel);
        const double reach = grabPixels / context().view.scale;
        Grip grip;
        for (const Route& route : scene().level().routes) {
            const std::size_t count = route.points.size();
            for (std::size_t index = 0; index < count; ++index) {
                const Vec2 from = onGround(route.points[index]);
                if (glm::distance(place, from) < reach) {
                    return {Part::Point, inLevel(ObjectKind::Route, route.id), route.points[index],
                            index};
                }
                const Vec2 leg = onGround(route.points[(index + 1) % count]) - from;
                const double along = glm::dot(place - from, leg) / glm::dot(leg, leg);
                if ((index + 1 < count || route.settings.get<bool>("loop")) && along > 0 &&
                    along < 1 && glm::distance(place, from + (leg * along)) < reach / 2) {
                    grip = {Part::Fixed, inLevel(ObjectKind::Route, route.id)};
                }
            }
        }
        return grip;
    }

    Grip m_grip;
    Pointer m_pressed;
    bool m_moved = false;
};

} // namespace

std::unique_ptr<LevelTool> makeSelectTool(ToolContext& context) {
    return std::make_unique<SelectTool>(context);
}

} // namespace sandtable
