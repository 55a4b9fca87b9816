#pragma once

#include "app/editor/Workbench.h"

#include <QSplitter>

namespace sandtable {

class LevelTools;
class LevelView;
class PaneHeader;
class SceneView;
struct Listener;

/// Holds a level's two views, and gives the 3D one its commands and the run its sound.
class SceneWiring : public QSplitter {
    Q_OBJECT

public:
    SceneWiring(Workbench& bench, LevelView& level, LevelTools& tools);

    /// After the top-down view has been given its own commands.
    void addCommands(PaneHeader& header);
    QAction* muteAction() const { return m_mute; }
    void frameAll();
    void zoomBy(double factor);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addSceneryCommands();
    void addSound();
    void arrange();
    Listener listener() const;

    Workbench& m_bench;
    LevelView& m_level;
    LevelTools& m_tools;
    SceneView* m_scene;
    QAction* m_show = nullptr;
    QAction* m_keepTopDown = nullptr;
    QAction* m_mute = nullptr;
};

} // namespace sandtable
