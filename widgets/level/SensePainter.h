#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// Draws what actors sense: cones, suspicion, noises, and what they remember.
class SensePainter {
public:
    SensePainter(QPainter& painter, const Viewport& view, const LevelScene& scene)
        : m_painter(painter), m_view(view), m_scene(scene) {}

    /// Clipped by walls, closed doors and bodies. They go under the actors.
    void paintCones();
    // These show only while playing.
    void paintNoises();
    /// Over the actors.
    void paintAwareness();

private:
    Screens screensInView(double margin) const;
    void paintCone(std::size_t actor, const Fields& sight, const Screens& screens);
    void paintMeter(const QPointF& actor, double actorRadius, const Perception& known);
    void paintRecollection(const QPointF& from, const Vec3& place, const QColor& colour);

    QPainter& m_painter;
    const Viewport& m_view;
    const LevelScene& m_scene;
};

} // namespace sandtable
