#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

#include <QCoreApplication>

class QPainter;

namespace sandtable {

/// Draws what components add to an actor's own picture.
class ComponentPainter {
    Q_DECLARE_TR_FUNCTIONS(ComponentPainter)

public:
    ComponentPainter(QPainter& painter, const Viewport& view, const LevelScene& scene);
    ComponentPainter(const ComponentPainter&) = delete;
    ComponentPainter& operator=(const ComponentPainter&) = delete;
    ~ComponentPainter();

    /// Bodies and joints are drawn for the selection and for triggers, or with `showsPhysics` for
    /// all, with their contacts and forces.
    void paint(bool showsPhysics);

private:
    void paintActor(std::size_t index, bool showsPhysics);
    void paintBody(const Fields& body, const Whereabouts& where, bool isAsleep);
    void paintJoint(const Fields& joint, const Whereabouts& where);
    void paintCamera(const Fields& camera, const Whereabouts& where);
    void paintSound(const Fields& audio, const Vec3& position, double seconds);
    void paintHealth(const Vec3& position, double below, double share);
    void paintContacts(const Frame& frame);
    void paintPushes(const Frame& frame);
    void paintSketches(const Frame& frame);
    /// A direction that is nearly upright is drawn as a ring instead.
    void paintArrow(const Vec3& from, const Vec3& direction, double pixels, const QColor& colour);

    QPainter& m_painter;
    const Viewport& m_view;
    const LevelScene& m_scene;
};

} // namespace sandtable
