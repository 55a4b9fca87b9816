#pragma once

#include "app/editor/Workbench.h"

namespace sandtable {

class LevelTools;
class LevelView;
class PaneHeader;

/// Puts the level canvas in the workbench, with its tools, palette, menu and overlays.
class LevelWiring : public QObject {
    Q_OBJECT

public:
    explicit LevelWiring(Workbench& bench);

    LevelView& view() const { return *m_view; }
    LevelTools& tools() const { return *m_tools; }

private:
    void addTools();
    void fillViewMenu();
    void refreshTitle();

    Workbench& m_bench;
    LevelView* m_view;
    LevelTools* m_tools;
    PaneHeader* m_header;
};

} // namespace sandtable
