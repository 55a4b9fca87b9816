#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QHBoxLayout;
class QMenu;

namespace sandtable {

class LevelView;
class SceneView;

/// The 3D view's own controls, which float in its corner: how the camera moves, and the cutaway.
class SceneBar : public QWidget {
    Q_OBJECT

public:
    /// Its commands also go in `menu`.
    SceneBar(SceneView& view, const LevelView& level, QMenu& menu);

    void addButton(QAction* action);

Q_SIGNALS:
    /// One of its commands was given, and needs the view to be seen.
    void used();

private:
    void addCameras(QMenu& menu);
    void addCutaway(QMenu& menu);
    void followStorey();
    void applyCut();

    SceneView& m_view;
    const LevelView& m_level;
    QHBoxLayout* m_row;
    QAction* m_cut = nullptr;
    QDoubleSpinBox* m_clearance;
    double m_headroom = 0.0; ///< Under the next storey up.
};

} // namespace sandtable
