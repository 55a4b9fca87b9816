#pragma once

#include "widgets/level/Lamp.h"
#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

#include <QCoreApplication>

namespace sandtable {

/// Draws what components add to an actor's own picture.
class ComponentPainter {
    Q_DECLARE_TR_FUNCTIONS(ComponentPainter)

public:
    ComponentPainter(DebugDraw& draw, const LevelScene& scene);
    ComponentPainter(const ComponentPainter&) = delete;
    ComponentPainter& operator=(const ComponentPainter&) = delete;
    ~ComponentPainter();

    /// Bodies and joints are drawn for the selection and for triggers, or with `showsPhysics` for
    /// all, with their contacts and forces.
    void paint(bool showsPhysics);

private:
    void paintActor(std::size_t index, bool showsPhysics);
    void paintBody(const Fields& body, const Whereabouts& where, bool isAsleep);
    void paintLight(const Lamp& lamp);
    void paintJoint(const Fields& joint, const Whereabouts& where);
    void paintCamera(const Fields& camera, const Whereabouts& where);
    void paintSound(const Fields& audio, const Vec3& position, double seconds);
    void paintHealth(const QRectF& actor, double share);
    void paintContacts(const Frame& frame);
    void paintPushes(const Frame& frame);
    void paintSketches(const Frame& frame);
    /// A direction that is nearly that of the view is drawn as a ring instead.
    void paintArrow(const Vec3& from, const Vec3& direction, double pixels, const QColor& colour);

    DebugDraw& m_draw;
    QPainter& m_painter;
    const LevelScene& m_scene;
};

} // namespace sandtable
