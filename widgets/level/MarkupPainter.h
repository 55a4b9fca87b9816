#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

#include <QPainterPath>

class QPainter;

namespace sandtable {

/// Draws a level's areas, doors, links and waypoint graphs. What is on another storey is faint.
class MarkupPainter {
public:
    MarkupPainter(QPainter& painter, const Viewport& view, const LevelScene& scene,
                  const std::optional<ObjectRef>& selection);
    MarkupPainter(const MarkupPainter&) = delete;
    MarkupPainter& operator=(const MarkupPainter&) = delete;
    ~MarkupPainter();

    void paintAreas();
    void paintDoorsAndLinks();
    void paintWaypointGraphs();
    void paintWaypoints(const Waypoints& waypoints, std::span<const Waypoints::Edge> blocked,
                        bool emphasised);

private:
    bool isSelected(ObjectKind kind, const Id& id) const {
        return m_selection.kind == kind && m_selection.id == id;
    }
    void fadeUnlessOnStorey(double height);
    QPolygonF outlineOf(const Block& block) const;
    void paintLink(const NavLink& link);
    void paintArrowhead(const QPointF& from, const QPointF& tip);

    QPainter& m_painter;
    const Viewport& m_view;
    const LevelScene& m_scene;
    ObjectRef m_selection;
};

/// A jump and a teleport bow to one side, so that they are not taken for a walk.
QPainterPath curveOfLink(const QPointF& from, const QPointF& to, LinkKind kind);

} // namespace sandtable
