#pragma once

#include "app/editor/PanelWiring.h"
#include "app/editor/Workbench.h"
#include "widgets/shell/FileDrops.h"

namespace sandtable {

class LayerCommands;
class LevelTools;
class LevelView;
class PaneHeader;
class PlayInput;
class SceneWiring;

/// Puts the level canvas in the workbench, with its tools, panels, menus and overlays.
class LevelWiring : public QObject {
    Q_OBJECT

public:
    LevelWiring(Workbench& bench, const PanelWiring& panels);

    LevelView& view() const { return *m_view; }
    SceneWiring& views() const { return *m_views; }
    LevelTools& tools() const { return *m_tools; }
    const PlayInput& playInput() const { return *m_playInput; }
    DroppableKind droppablePictures() const;

private:
    void addTools();
    void addLayers(const PanelWiring& panels);
    void addPalette();
    void addOutliner(const PanelWiring& panels);
    void addEditCommands(const PanelWiring& panels);
    void addOverlays();
    void addZooms();
    void addPlayInput();
    void refreshTitle();

    Workbench& m_bench;
    LevelView* m_view;
    LevelTools* m_tools;
    SceneWiring* m_views;
    PaneHeader* m_header;
    LayerCommands* m_layers = nullptr;
    PlayInput* m_playInput = nullptr;
};

} // namespace sandtable
