#pragma once

#include "app/editor/Workbench.h"

namespace sandtable {

class GraphView;
class PaneHeader;
class PanelWiring;

/// Puts the graph canvas in the workbench, with its commands and its palette of nodes.
class GraphWiring : public QObject {
    Q_OBJECT

public:
    GraphWiring(Workbench& bench, const PanelWiring& panels);

    GraphView& view() const { return *m_view; }

private:
    void addPalette();
    void refreshTitle();

    Workbench& m_bench;
    GraphView* m_view;
    PaneHeader* m_header;
};

} // namespace sandtable
