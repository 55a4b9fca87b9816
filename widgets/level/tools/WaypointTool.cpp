#include "base/Limits.h"
#include "project/edits/PointEdits.h"
#include "widgets/common/Theme.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"
#include "widgets/level/Picking.h"

#include <QPainter>

namespace sandtable {
namespace {

/// Each click adds a point, or takes one that is there, and joins it to the one before.
class WaypointTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(WaypointTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        if (!context().mayEdit({Layer::Kind::Objects})) {
            return;
        }
        const std::optional<PointRef> from = previous();
        std::optional<PointRef> to = pointAt(pointer);
        const ObjectRef graph = from ? from->owner : graphToExtend();
        session().apply(to ? tr("Join Waypoints") : tr("Add Waypoint"), [&](Project& project) {
            if (!to) {
                to = addWaypoint(project, graph, pointer.snapped);
            }
            if (from && to) {
                toggleEdge(project, *from, to->index, pointer.holds(Qt::ShiftModifier));
            }
        });
        m_previous = to;
        if (to) {
            session().select(to->owner);
        } else {
            Q_EMIT session().reported(tr("A graph has at most %L1 points.").arg(limits::waypoints));
        }
    }

    bool finish() override { return std::exchange(m_previous, std::nullopt).has_value(); }
    void abandon() override { m_previous.reset(); }

    Overlays overlaysAmong(const Overlays& chosen) const override {
        Overlays overlays = chosen;
        overlays.waypoints = true;
        return overlays;
    }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        if (!hover) {
            return;
        }
        const std::optional<PointRef> under = pointAt(*hover);
        const QPointF end = view().toScreen(under ? positionOf(*under) : hover->snapped);
        const QColor colour = Theme::current().waypoint;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colour, 1.3, Qt::DashLine));
        if (const std::optional<PointRef> from = previous()) {
            const QLineF edge(view().toScreen(positionOf(*from)), end);
            painter.drawLine(edge);
            if (hover->holds(Qt::ShiftModifier)) {
                paintArrowTip(painter, edge.p1(), edge.center(), colour);
            }
        }
        painter.setPen(QPen(colour, 1.5));
        painter.drawEllipse(end, under ? 7 : 3, under ? 7 : 3);
    }

private:
    std::optional<PointRef> previous() const {
        return m_previous && findName(session().project(), m_previous->object()) ? m_previous
                                                                                 : std::nullopt;
    }

    Vec3 positionOf(const PointRef& point) const {
        return findPoints(session().project(), point.owner)->at(point.index);
    }

    std::optional<PointRef> pointAt(const Pointer& pointer) const {
        const std::optional<PointRef> from = previous();
        for (const CanvasHit& hit : hitsAt(scene(), view(), pointer.pixel)) {
            if (hit.object.kind == ObjectKind::WaypointGraph &&
                (!from || from->owner == hit.object)) {
                return PointRef{hit.object, hit.index};
            }
        }
        return std::nullopt;
    }

    /// The selected one, or else a new one.
    ObjectRef graphToExtend() const {
        const auto selected =
            std::ranges::find(scene().selection(), ObjectKind::WaypointGraph, &ObjectRef::kind);
        return selected != scene().selection().end() ? *selected
                                                     : inLevel(ObjectKind::WaypointGraph, {});
    }

    std::optional<PointRef> m_previous;
};

} // namespace

std::unique_ptr<LevelTool> makeWaypointTool(ToolContext& context) {
    return std::make_unique<WaypointTool>(context);
}

} // namespace sandtable
