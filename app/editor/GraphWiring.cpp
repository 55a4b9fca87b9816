#include "app/editor/GraphWiring.h"

#include "app/editor/EditActions.h"
#include "app/editor/PanelWiring.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Pane.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/GraphActions.h"
#include "widgets/graph/NodeFaces.h"
#include "widgets/graph/NodePalette.h"
#include "widgets/inspector/Inspector.h"

#include <QMenu>

namespace sandtable {

GraphWiring::GraphWiring(Workbench& bench, const PanelWiring& panels)
    : QObject(&bench), m_bench(bench),
      m_view(new GraphView(bench.session(), bench.compiler(), bench.player())),
      m_header(new PaneHeader) {
    bench.documents().setPane(ObjectKind::Graph, makePane(m_header, m_view));
    addPalette();
    const qsizetype others = bench.menus().edit.actions().size();
    const auto* actions =
        new GraphActions(*m_view, bench.menus().graph, bench.menus().edit, *m_header);
    bench.documents().showOnlyFor(ObjectKind::Graph, bench.menus().edit.actions().mid(others));
    m_view->addActions(panels.edit().selectionActions());
    QAction* frame = makeAction(this,
                                {"frameGraph", tr("Fr&ame Graph"), tr("Show the whole graph."),
                                 icon("frame"), Qt::SHIFT | Qt::Key_F},
                                [this] { m_view->frameAll(); });
    bench.menus().view.addAction(frame);
    m_header->addButton(frame);

    for (const QAction* action : bench.menus().graph.actions()) {
        connect(action, &QAction::triggered, this,
                [this] { m_bench.documents().bringForward(ObjectKind::Graph); });
    }
    connect(actions, &GraphActions::nameWanted, &panels.inspector(), &Inspector::editName);
    connect(m_view, &GraphView::reported, &bench, &Workbench::reported);
    connect(&bench, &Workbench::selectionRevealed, m_view, &GraphView::bringSelectionIntoView);
    connect(&bench.session(), &Session::projectChanged, this, &GraphWiring::refreshTitle);
    connect(&bench.session(), &Session::selectionChanged, this, &GraphWiring::refreshTitle);
    connect(&bench.player(), &Player::frameChanged, this, &GraphWiring::refreshTitle);
}

void GraphWiring::addPalette() {
    auto* nodes = new NodePalette;
    m_bench.docks().add(
        {.name = "nodes", .title = tr("Nodes"), .body = nodes, .tabbedWith = "palette"});
    connect(nodes, &NodePalette::chosen, m_view,
            [this](const QString& type) { m_view->adder().addNodeNearSelection(type); });
    connect(&m_bench.session(), &Session::projectChanged, nodes,
            [this, nodes] { nodes->offer(nodeOffers(m_bench.session().project())); });
    const auto suit = [this](ObjectKind canvas) {
        const bool isGraph = canvas == ObjectKind::Graph;
        m_bench.docks().showInPlaceOf(isGraph ? "nodes" : "palette", isGraph ? "palette" : "nodes");
    };
    connect(&m_bench.documents(), &DocumentArea::frontChanged, this, suit);
    connect(&m_bench.docks(), &Docks::shown, this,
            [this, suit] { suit(m_bench.documents().front()); });
}

void GraphWiring::refreshTitle() {
    const Session& session = m_bench.session();
    const auto name = findName(session.project(), {ObjectKind::Graph, session.shownGraph()});
    const Graph* graph = m_view->graphScene().graph();
    const QString kind = graph != nullptr ? labelOf(kindOf(session.project(), *graph)) : QString();
    const QString watched = m_view->graphScene().watchedName();
    m_header->setTitle(name ? toQt(*name) : tr("Graph"),
                       watched.isEmpty() ? kind : tr("Watching %1").arg(watched));
}

} // namespace sandtable
