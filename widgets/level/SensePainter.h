#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// Draws what actors sense: cones, suspicion, noises, and what they remember.
class SensePainter {
public:
    SensePainter(DebugDraw& draw, const LevelScene& scene)
        : m_draw(draw), m_painter(draw.painter()), m_scene(scene) {}

    /// Clipped by walls, closed doors and bodies. They go under the actors.
    void paintCones();
    // These show only while playing.
    void paintNoises();
    /// Over the actors.
    void paintAwareness();

private:
    Screens screensInView(double margin) const;
    void paintCone(std::size_t actor, const Fields& sight, const Screens& screens);
    void paintMeter(const QRectF& actor, double scale, const Perception& known);
    void paintRecollection(const Vec3& from, const Vec3& place, const QColor& colour);

    DebugDraw& m_draw;
    QPainter& m_painter;
    const LevelScene& m_scene;
};

} // namespace sandtable
