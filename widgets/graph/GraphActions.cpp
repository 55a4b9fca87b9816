#include "widgets/graph/GraphActions.h"

#include "project/GraphWalk.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/Restructure.h"
#include "widgets/common/Pane.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/Breadcrumbs.h"
#include "widgets/graph/GraphPicture.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMenu>

namespace sandtable {

GraphActions::GraphActions(GraphView& view, QMenu& graphMenu, QMenu& editMenu, PaneHeader& header)
    : QObject(&view), m_view(view), m_session(view.session()) {
    const auto endGroup = [&](QMenu* menu) {
        auto* separator = new QAction(this);
        separator->setSeparator(true);
        view.addAction(separator);
        if (menu != nullptr) {
            menu->addSeparator();
        }
    };
    addClipboardCommands(editMenu);
    endGroup(nullptr);
    addCanvasCommands(graphMenu, header);
    endGroup(&graphMenu);
    addStructureCommands(graphMenu);
    endGroup(&graphMenu);
    addViewCommands(graphMenu);
    endGroup(nullptr);
    connect(&m_session, &Session::selectionChanged, this, &GraphActions::refresh);
}

QAction* GraphActions::add(QMenu& menu, Needs needs, const ActionSpec& spec,
                           const std::function<void()>& run) {
    QAction* action = makeAction(this, spec, run);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setProperty(GraphView::canvasOnly,
                        needs == Needs::Graph && spec.name != "paste" && spec.name != "addComment");
    menu.addAction(action);
    m_view.addAction(action);
    m_commands.push_back({action, needs});
    return action;
}

QAction* GraphActions::addEdit(QMenu& menu, Needs needs, const ActionSpec& spec,
                               const std::function<void(Graph&, const Id&)>& edit) {
    return add(menu, needs, spec, [this, label = QString(spec.text).remove('&'), edit] {
        m_view.editGraph(label, [&](Graph& graph) {
            for (const Id& node : m_session.selectedNodes()) {
                edit(graph, node);
            }
        });
    });
}

void GraphActions::addClipboardCommands(QMenu& menu) {
    using enum Needs;
    menu.addSeparator();
    add(menu, Nodes,
        {"cut",
         tr("Cu&t"),
         tr("Copy the selected branches, and delete them."),
         {},
         QKeySequence::Cut},
        [this] { cut(); });
    add(menu, Nodes,
        {"copy",
         tr("&Copy"),
         tr("Copy the selected nodes, with all below them and all that they use."),
         {},
         QKeySequence::Copy},
        [this] { copy(); });
    add(menu, Graph,
        {"paste",
         tr("&Paste"),
         tr("Paste under the selected node, or at the pointer."),
         {},
         QKeySequence::Paste},
        [this] { paste(); });
    add(menu, Nodes,
        {"duplicate",
         tr("Dup&licate"),
         tr("Put a copy of each selected branch beside it."),
         {},
         Qt::CTRL | Qt::Key_D},
        [this] {
            applyAndSelect(tr("Duplicate"), [this](Project& project) {
                return duplicateBranches(project, m_session.shownGraph(),
                                         m_session.selectedNodes());
            });
        });
    add(menu, Graph,
        {"selectAll",
         tr("Select &All Nodes"),
         tr("Select every node shown."),
         {},
         QKeySequence::SelectAll},
        [this] {
            std::vector<Id> nodes;
            std::ranges::transform(m_view.graphScene().shownNodes(), std::back_inserter(nodes),
                                   &NodeItem::id);
            m_session.selectNodes(nodes);
        });
    add(menu, Nodes,
        {"selectBranch",
         tr("Select &Branch"),
         tr("Also select all below the selected nodes."),
         {},
         Qt::CTRL | Qt::Key_B},
        [this] {
            std::vector<Id> nodes =
                branchOf(*m_view.graphScene().graph(), m_session.selectedNodes());
            std::erase_if(nodes, [this](const Id& node) {
                return !m_view.graphScene().node(node)->isVisible();
            });
            std::ranges::reverse(nodes);
            m_session.selectNodes(nodes);
        });
}

void GraphActions::addCanvasCommands(QMenu& menu, PaneHeader& header) {
    header.addButton(add(
        menu, Needs::Graph,
        {"addNode", tr("&Add Node…"), tr("Search for a node to add."), icon("plus"), Qt::Key_Space},
        [this] { m_view.adder().searchForNodeAt(m_view.pointOfInterest(), {}); }));
    add(menu, Needs::OneNode,
        {"addChild",
         tr("Add C&hild…"),
         tr("Search for a node to add below it."),
         {},
         Qt::SHIFT | Qt::Key_Space},
        [this] {
            m_view.adder().chooseType(
                belowSelection(),
                [this](const NodeOffer& offer) {
                    return whyNotAdopt(m_session.project(), *m_view.graphScene().graph(),
                                       selectedNode().id, offer.id);
                },
                [this](const std::string& type) {
                    m_view.adder().addNodeNearSelection(toQt(type));
                });
        });
    add(menu, Needs::Graph,
        {"addComment",
         tr("Add Co&mment"),
         tr("Put a titled frame round the selected nodes."),
         {},
         Qt::Key_C},
        [this] {
            const Id added = Id::random();
            m_view.editGraph(tr("Add Comment"), [&](Graph& graph) {
                addComment(graph, added, m_session.selectedNodes(),
                           toVec2(m_view.pointOfInterest()), m_view.graphScene().nodeSizes());
            });
            m_session.select(ObjectRef{ObjectKind::Comment, added, m_session.shownGraph()});
            Q_EMIT nameWanted();
        });
    QAction* tidy = add(menu, Needs::Graph,
                        {"tidy", tr("&Tidy"), tr("Lay the nodes out. It changes no behaviour."),
                         icon("graph"), Qt::CTRL | Qt::Key_L},
                        [this] {
                            m_view.editGraph(tr("Tidy"), [this](Graph& graph) {
                                tidyGraph(graph, m_view.graphScene().nodeSizes());
                            });
                            m_view.frameAll();
                        });
    header.addButton(tidy);
}

void GraphActions::addStructureCommands(QMenu& menu) {
    addEdit(menu, Needs::OneNode,
            {"runEarlier",
             tr("Run &Earlier"),
             tr("Swap it with the sibling before it."),
             {},
             Qt::ALT | Qt::Key_Left},
            [](Graph& graph, const Id& node) { reorderNode(graph, node, -1); });
    addEdit(menu, Needs::OneNode,
            {"runLater",
             tr("Run &Later"),
             tr("Swap it with the sibling after it."),
             {},
             Qt::ALT | Qt::Key_Right},
            [](Graph& graph, const Id& node) { reorderNode(graph, node, 1); });
    addEdit(menu, Needs::Nodes,
            {"disconnect",
             tr("&Disconnect"),
             tr("Cut the wire from its parent."),
             {},
             Qt::CTRL | Qt::Key_K},
            disconnectNode);
    addEdit(
        menu, Needs::OneNode,
        {"startHere", tr("&Start Here"), tr("Make it the node, or the state, that runs first.")},
        makeRoot);
    add(menu, Needs::OneNode,
        {"changeType",
         tr("&Change Type…"),
         tr("Make it another kind of node, keeping the fields that both have."),
         {},
         Qt::CTRL | Qt::Key_T},
        [this] {
            m_view.adder().chooseType(
                belowSelection(),
                [this](const NodeOffer& offer) {
                    return whyNotChangeType(m_session.project(), selectedNode(), offer.id);
                },
                [this](const std::string& type) {
                    m_session.apply(tr("Change Type"), [&](Project& project) {
                        changeType(project, selectedNode(), type);
                    });
                });
        });
    add(menu, Needs::OneNode,
        {"wrap",
         tr("&Wrap In…"),
         tr("Put a decorator, or any other parent, above it."),
         {},
         Qt::Key_W},
        [this] { wrap(); });
    add(menu, Needs::OneNode,
        {"extract",
         tr("E&xtract to Subgraph…"),
         tr("Move its branch into a graph of its own."),
         {},
         Qt::CTRL | Qt::Key_G},
        [this] { extract(); });
    add(menu, Needs::Nodes,
        {"disable",
         tr("Disa&ble or Enable"),
         tr("Leave its branch out of the preview and the export, or put it back."),
         {},
         Qt::Key_D},
        [this] {
            m_view.editGraph(tr("Disable or Enable"), [this](Graph& graph) {
                const bool disables = !graph.nodes.at(selectedNode().id).disabled;
                for (const Id& node : m_session.selectedNodes()) {
                    graph.nodes.at(node).disabled = disables;
                }
            });
        });
}

void GraphActions::addViewCommands(QMenu& menu) {
    addEdit(
        menu, Needs::Nodes,
        {"fold",
         tr("&Fold or Unfold"),
         tr("Hide what is below it, or show it again."),
         {},
         Qt::Key_H},
        [](Graph& graph, const Id& node) { setFolded(graph, node, !graph.folded.contains(node)); });
    add(menu, Needs::OneNode,
        {"enter",
         tr("&Open"),
         tr("Open a Subgraph's graph, or show only this node's branch."),
         {},
         Qt::Key_Return},
        [this] { m_view.breadcrumbs().enter(selectedNode().id); });
    add(menu, Needs::Graph,
        {"goUp", tr("Go &Up"), tr("Go back out of a subgraph or a branch."), {}, Qt::Key_Backspace},
        [this] { m_view.breadcrumbs().goUp(); });
    const auto zoomingBy = [this](double factor) {
        return [this, factor] {
            m_view.zoomBy(factor, m_view.mapFromScene(m_view.pointOfInterest()));
        };
    };
    QAction* zoomIn =
        add(menu, Needs::Graph,
            {"zoomIn", tr("Zoom &In"), tr("The wheel does this too."), {}, Qt::Key_Plus},
            zoomingBy(1.25));
    zoomIn->setShortcuts({zoomIn->shortcut(), Qt::Key_Equal});
    add(menu, Needs::Graph,
        {"zoomOut", tr("&Zoom Out"), tr("The wheel does this too."), {}, Qt::Key_Minus},
        zoomingBy(0.8));
    menu.addSeparator();
    add(menu, Needs::Graph,
        {"savePicture", tr("Save as &Picture…"), tr("Save the graph as PNG or SVG.")},
        [this] { savePicture(); });
}

void GraphActions::refresh() {
    const std::size_t count = m_session.selectedNodes().size();
    for (const auto& [action, needs] : m_commands) {
        action->setEnabled(
            !m_session.shownGraph().empty() &&
            (needs == Needs::Graph || count == 1 || (needs == Needs::Nodes && count > 1)));
    }
}

QPointF GraphActions::belowSelection() const {
    return m_view.graphScene().node(selectedNode().id)->outPort();
}

void GraphActions::cut() {
    copy();
    const std::vector<Id> nodes = branchOf(*m_view.graphScene().graph(), m_session.selectedNodes());
    const std::size_t expected = m_view.graphScene().graph()->nodes.size() - nodes.size();
    m_view.editGraph(tr("Cut"), [&](Graph& graph) { removeNodes(graph, nodes); });
    if (m_view.graphScene().graph()->nodes.size() < expected) {
        Q_EMIT m_view.reported(tr("The transitions that led to it were deleted. To move a state "
                                  "and keep them, disconnect it and wire it in again."));
    }
}

void GraphActions::copy() {
    const Clipping clipping =
        clipBranches(m_session.project(), m_session.shownGraph(), m_session.selectedNodes());
    QGuiApplication::clipboard()->setText(toQt(writeClipping(clipping)));
}

void GraphActions::paste() {
    const Result<Clipping> clipping =
        readClipping(QGuiApplication::clipboard()->text().toStdString());
    if (!clipping) {
        const bool isOurs = QGuiApplication::clipboard()->text().contains("sandtable_nodes");
        Q_EMIT m_view.reported(isOurs ? toQt(clipping.error().toString())
                                      : tr("The clipboard holds no nodes."));
        return;
    }
    const std::vector<Id> selected = m_session.selectedNodes();
    const bool wasEmpty = m_view.graphScene().graph()->nodes.empty();
    applyAndSelect(tr("Paste"), [&](Project& project) {
        return pasteBranches(project, m_session.shownGraph(), *clipping,
                             selected.size() == 1 ? selected.front() : Id(),
                             toVec2(onCanvasGrid(m_view.pointOfInterest())));
    });
    const Graph& graph = *m_view.graphScene().graph();
    if (wasEmpty) {
        m_view.frameAll();
    } else if (selected.size() == 1 && parentOf(graph, selectedNode().id).empty()) {
        Q_EMIT m_view.reported(tr("Pasted loose. %1")
                                   .arg(toQt(whyNotConnect(m_session.project(), graph,
                                                           selected.front(), selectedNode().id)
                                                 .value_or(""))));
    }
}

void GraphActions::applyAndSelect(const QString& label,
                                  const std::function<std::vector<Id>(Project&)>& edit) {
    std::vector<Id> nodes;
    m_session.apply(label, [&](Project& project) { nodes = edit(project); });
    m_session.selectNodes(nodes);
    m_view.bringSelectionIntoView();
}

void GraphActions::wrap() {
    const auto whyNot = [this](const NodeOffer& offer) {
        return whyNotInsert(m_session.project(), *m_view.graphScene().graph(), offer.id,
                            selectedNode().id);
    };
    m_view.adder().chooseType(belowSelection(), whyNot, [this](const std::string& type) {
        applyAndSelect(tr("Wrap"), [&](Project& project) {
            Graph& graph = project.graphs.at(m_session.shownGraph()).edit();
            const Id wrapper = Id::random();
            addNode(graph, wrapper, type, {});
            insertAbove(graph, wrapper, selectedNode().id);
            return std::vector{wrapper};
        });
    });
}

void GraphActions::extract() {
    const ObjectRef node = selectedNode();
    if (const auto cause = whyNotExtract(m_session.project(), node)) {
        Q_EMIT m_view.reported(toQt(*cause));
        return;
    }
    const QString name =
        QInputDialog::getText(&m_view, tr("Extract to Subgraph"), tr("Name:"), QLineEdit::Normal,
                              toQt(findName(m_session.project(), node).value_or("")))
            .trimmed();
    if (!name.isEmpty()) {
        m_session.apply(tr("Extract to Subgraph"), [&](Project& project) {
            extractSubgraph(project, node, name.toStdString());
        });
    }
}

void GraphActions::savePicture() {
    QFileDialog dialog(&m_view, tr("Save the Graph as a Picture"),
                       QFileInfo(toQt(m_session.shownGraph().text())).fileName());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters({tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)")});
    dialog.setDefaultSuffix("png");
    connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.contains("*.svg") ? "svg" : "png");
    });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = dialog.selectedFiles().front();
    const bool isPicture =
        path.endsWith(".png", Qt::CaseInsensitive) || path.endsWith(".svg", Qt::CaseInsensitive);
    if (!isPicture) {
        Q_EMIT m_view.reported(tr("Nothing was saved: a picture's name must end in .png or .svg."));
        return;
    }
    const Result<void> saved = saveGraphPicture(m_view.graphScene(), path);
    Q_EMIT m_view.reported(saved ? tr("Saved %1").arg(path) : toQt(saved.error().toString()));
}

} // namespace sandtable
