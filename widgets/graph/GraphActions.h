#pragma once

#include "widgets/graph/GraphView.h"

class QMenu;

namespace sandtable {

class PaneHeader;

/// The commands that work on the graph shown and its selected node.
class GraphActions : public QObject {
    Q_OBJECT

public:
    GraphActions(Session& session, GraphView& view, QMenu& menu, PaneHeader& header);

private:
    void refresh();

    Session& m_session;
    QList<QAction*> m_onGraph;
    QList<QAction*> m_onNode;
};

} // namespace sandtable
