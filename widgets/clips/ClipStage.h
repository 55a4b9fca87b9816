#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/scene3d/render/RenderThread.h"
#include "widgets/scene3d/shot/Puppets.h"
#include "widgets/scene3d/shot/Styles.h"

#include <QWidget>

namespace sandtable {

/// One character in one posture, on a floor without end. A drag goes round it. Without OpenGL it is
/// a figure of sticks.
class ClipStage : public QWidget {
    Q_OBJECT

public:
    ClipStage();

    /// For its skeletons, meshes and materials.
    void showProject(const Project& project);
    const AnimationLibrary& library() const { return m_scene.animation(); }
    /// With `namesJoints`, the joints that are parts of the body are marked, and named under the
    /// pointer.
    void showPosture(const Skeleton& skeleton, const Posture& posture, bool namesJoints);

    /// While it is, speed counts for more than smooth edges.
    void setMoving(bool isMoving) { m_isMoving = isMoving; }

    bool isBusy() const { return m_isRendering; }
    const Posture& posture() const { return m_posture; }
    const Rendered& rendered() const { return m_shown.rendered; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Shown {
        Rendered rendered;
        Skeleton skeleton;
        QPolygonF joints; ///< On screen.
    };

    void redraw();
    Shot makeShot(const Transform& place, double stature);
    void paintJoints(QPainter& painter) const;

    LevelScene m_scene;
    Styles m_styles;
    Puppets m_puppets;
    Terrain m_floor;
    Skeleton m_skeleton;
    Posture m_posture;
    bool m_namesJoints = false;
    double m_facing = 145.0;
    double m_pitch = -14.0;
    double m_distance = 4.6;
    QPointF m_pointer;
    Shown m_shown;
    bool m_isMoving = false;
    bool m_isStale = false;
    bool m_isRendering = false;
    std::unique_ptr<RenderThread> m_thread;
};

} // namespace sandtable
