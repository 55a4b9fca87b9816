#include "widgets/graph/GraphActions.h"

#include "project/GraphLayout.h"
#include "project/edits/GraphEdits.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Pane.h"

#include <QMenu>

namespace sandtable {

GraphActions::GraphActions(Session& session, GraphView& view, QMenu& menu, PaneHeader& header)
    : QObject(&view), m_session(session) {
    using NodeEdit = std::function<void(Graph&, const Id&)>;
    const auto editing = [this](const ActionSpec& spec, const NodeEdit& edit) {
        return makeAction(this, spec, [this, label = QString(spec.text).remove('&'), edit] {
            const Id node = m_session.selection().value_or(ObjectRef()).id;
            m_session.apply(label, [&](Project& project) {
                edit(project.graphs.at(m_session.shownGraph()).edit(), node);
            });
        });
    };
    QAction* tidy = editing({"tidy", tr("&Tidy"), tr("Lay the nodes out. It changes no behaviour."),
                             icon("graph"), Qt::CTRL | Qt::Key_L},
                            [](Graph& graph, const Id&) { graph.layout = tidyLayout(graph); });
    connect(tidy, &QAction::triggered, &view, &GraphView::frameAll);
    m_onGraph = {makeAction(this,
                            {"addNode", tr("&Add Node…"), tr("Search for a node to add."),
                             icon("plus"), Qt::Key_Space},
                            [&view] { view.searchForNode(); }),
                 tidy};
    // Elsewhere, Space presses buttons and ticks boxes.
    m_onGraph.front()->setShortcutContext(Qt::WidgetShortcut);
    m_onNode = {editing({"runEarlier",
                         tr("Run &Earlier"),
                         tr("Swap it with the sibling before it."),
                         {},
                         Qt::ALT | Qt::Key_Left},
                        [](Graph& graph, const Id& node) { reorderNode(graph, node, -1); }),
                editing({"runLater",
                         tr("Run &Later"),
                         tr("Swap it with the sibling after it."),
                         {},
                         Qt::ALT | Qt::Key_Right},
                        [](Graph& graph, const Id& node) { reorderNode(graph, node, 1); }),
                editing({"disconnect",
                         tr("&Disconnect"),
                         tr("Cut the wire from its parent."),
                         {},
                         Qt::CTRL | Qt::Key_K},
                        disconnectNode),
                editing({"startHere", tr("&Start Here"),
                         tr("Make it the node, or the state, that runs first.")},
                        makeRoot)};
    menu.addActions(m_onGraph);
    menu.addSeparator();
    menu.addActions(m_onNode);
    view.addAction(m_onGraph.front());
    view.addActions(m_onNode);
    for (QAction* action : m_onGraph) {
        header.addButton(action);
    }
    connect(&session, &Session::selectionChanged, this, &GraphActions::refresh);
    connect(&session, &Session::lockChanged, this, &GraphActions::refresh);
}

void GraphActions::refresh() {
    const bool editable = !m_session.isLocked() && !m_session.shownGraph().empty();
    const bool nodeSelected = m_session.selection().value_or(ObjectRef()).kind == ObjectKind::Node;
    for (QAction* action : m_onGraph + m_onNode) {
        action->setEnabled(editable && (nodeSelected || m_onGraph.contains(action)));
    }
}

} // namespace sandtable
