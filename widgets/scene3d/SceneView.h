#pragma once

#include "widgets/level/LevelView.h"
#include "widgets/scene3d/CameraRig.h"
#include "widgets/scene3d/render/RenderThread.h"
#include "widgets/scene3d/shot/Staging.h"

#include <QTimer>

namespace sandtable {

class LevelTools;
class SceneInput;

/// The level in 3D. It shows the top-down view's scene, overlays and tools, and costs nothing until
/// it is first seen.
class SceneView : public QWidget {
    Q_OBJECT

public:
    SceneView(LevelView& level, const LevelTools& tools, Player& player);

    Session& session() const { return m_level.toolContext().session; }
    /// Call `redraw` after moving it.
    CameraRig& rig() { return m_rig; }
    Camera camera() const { return m_rig.camera(); }
    void setMode(CameraRig::Mode mode);

    /// So far above the floor of the storey shown.
    void cutAt(std::optional<double> clearance);
    Cutaway cutaway() const;

    /// The picture follows soon.
    void redraw();
    /// Whether the picture is yet to be as it will stay.
    bool isBusy() const;
    /// False once it has been found that there is no OpenGL.
    bool canDraw() const { return !m_shown.image.isNull() || m_shown.trouble.isEmpty(); }
    const Rendered& rendered() const { return m_shown; }

Q_SIGNALS:
    void pictureChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void followScene();
    void shoot(bool isDraft);
    /// Gives what is drawn in pixels, over the picture.
    QImage drawOverlays(Shot& shot);
    QString note() const;

    LevelView& m_level;
    SceneInput* m_input;
    CameraRig m_rig;
    std::optional<double> m_clearance;
    Id m_levelId;
    Staging m_staging;
    LevelPicture m_picture;
    Rendered m_shown;
    QImage m_marks;
    QTimer m_soon;
    QTimer m_atRest; ///< Then a draft is drawn again in full.
    bool m_isStale = true;
    bool m_isRendering = false;
    std::unique_ptr<RenderThread> m_thread;
};

} // namespace sandtable
