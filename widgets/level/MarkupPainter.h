#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Marks.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// Draws a level's areas, triggers, pins and waypoints, and the references between its objects.
/// What is on another storey is faint.
class MarkupPainter {
public:
    MarkupPainter(DebugDraw& draw, const LevelScene& scene);
    MarkupPainter(const MarkupPainter&) = delete;
    MarkupPainter& operator=(const MarkupPainter&) = delete;
    ~MarkupPainter();

    /// With the triggers, the markers' shapes, and the box round a selected mesh.
    void paintAreas();
    void paintWaypointGraphs();
    void paintPins();
    /// An arrow for each reference from one object to another.
    void paintMentions();
    /// A marker, a spawner or a timer.
    void paintPin(ObjectKind kind, const Fields& fields);
    void paintWaypoints(const Waypoints& waypoints, std::span<const Waypoints::Edge> blocked,
                        bool emphasised);

private:
    bool isSelected(ObjectKind kind, const Id& id) const { return m_scene.isSelected(kind, id); }
    QColor colourOfMarker(const Fields& marker) const;
    void paintShape(const Record& marker);

    DebugDraw& m_draw;
    QPainter& m_painter;
    const LevelScene& m_scene;
};

} // namespace sandtable
