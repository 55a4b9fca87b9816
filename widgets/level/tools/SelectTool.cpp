#include "project/Sections.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/LevelTool.h"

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
        if (!m_moved || m_grip.part == Part::None || m_grip.part == Part::RouteLine) {
            return;
        }
        const Vec3 target = atHeight(onGround(pointer.snapped), m_grip.position.y);
        session().preview([&](Project& project) {
            if (m_grip.part == Part::Body) {
                setField(project, m_grip.object, placementDescriptor(), "position", target);
            } else if (m_grip.part == Part::FacingHandle) {
                setField(project, m_grip.object, placementDescriptor(), "facing",
                         facingTowards(m_grip.position, pointer));
            } else {
                moveRoutePoint(project, m_grip.object, m_grip.point, target);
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
    enum class Part : std::uint8_t { None, Body, FacingHandle, RoutePoint, RouteLine };
    struct Grip {
        Part part = Part::None;
        ObjectRef object;
        Vec3 position{};
        std::size_t point = 0;
    };

    const LevelScene& scene() const { return context().scene; }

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
        if (onRoute.part == Part::RoutePoint && session().isSelected(onRoute.object)) {
            return onRoute;
        }
        Grip grip = onRoute;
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
                    return {Part::RoutePoint, inLevel(ObjectKind::Route, route.id),
                            route.points[index], index};
                }
                const Vec2 leg = onGround(route.points[(index + 1) % count]) - from;
                const double along = glm::dot(place - from, leg) / glm::dot(leg, leg);
                if ((index + 1 < count || route.settings.get<bool>("loop")) && along > 0 &&
                    along < 1 && glm::distance(place, from + (leg * along)) < reach / 2) {
                    grip = {Part::RouteLine, inLevel(ObjectKind::Route, route.id)};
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
