#include "app/editor/EditActions.h"

#include "project/GraphWalk.h"
#include "project/Uses.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/inspector/Inspector.h"

#include <QInputDialog>
#include <QMenu>
#include <QToolBar>

namespace sandtable {

EditActions::EditActions(Session& session, Inspector& inspector, QObject* parent)
    : QObject(parent), m_session(session), m_inspector(inspector) {
    QUndoStack& stack = session.undoStack();
    m_undo = makeAction(
        this,
        {"undo", tr("&Undo"), tr("Take back the last change."), icon("undo"), QKeySequence::Undo},
        [&session] { session.undo(); });
    m_redo = makeAction(this,
                        {"redo", tr("&Redo"), tr("Make the change again."), icon("redo"),
                         Qt::CTRL | Qt::SHIFT | Qt::Key_Z},
                        [&stack] { stack.redo(); });
    m_redo->setShortcuts({m_redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    m_rename =
        makeAction(this, {"rename", tr("Re&name"), tr("Rename the selection."), {}, Qt::Key_F2},
                   [&inspector] { inspector.editName(); });
    m_delete =
        makeAction(this, {"delete", tr("&Delete"), tr("Delete the selection."), {}, Qt::Key_Delete},
                   [this] { removeSelection(); });
    offerAddition(ObjectKind::Level, tr("Add &Level"), tr("Level"));
    offerAddition(ObjectKind::Graph, tr("Add Behaviour &Tree"), tr("Tree"));
    offerAddition(ObjectKind::Graph, tr("Add &State Machine"), tr("Machine"),
                  GraphKind::StateMachine);
    offerAddition(ObjectKind::Graph, tr("Add &Decision Tree"), tr("Decision"),
                  GraphKind::DecisionTree);
    offerAddition(ObjectKind::Graph, tr("Add &Priority Tasks"), tr("Tasks"),
                  GraphKind::PriorityTasks);
    offerAddition(ObjectKind::Material, tr("Add &Material"), tr("Material"));
    offerAddition(ObjectKind::Team, tr("Add T&eam"), tr("Team"));
    offerAddition(ObjectKind::AgentType, tr("Add &Agent Type"), tr("Agent type"));
    offerAddition(ObjectKind::Key, tr("Add &Key"), tr("key"));
    offerAddition(ObjectKind::LocalKey, tr("Add L&ocal Key"), tr("local"));
    offerAddition(ObjectKind::Enum, tr("Add E&num"), tr("Enum"));
    offerAddition(ObjectKind::Event, tr("Add E&vent"), tr("Event"));
    offerAddition(ObjectKind::CustomNode, tr("Add &Custom Node"), tr("Custom"));
    offerAddition(ObjectKind::Port, tr("Add Po&rt"), tr("port"));
    connect(&stack, &QUndoStack::indexChanged, this, &EditActions::refresh);
    connect(&session, &Session::selectionChanged, this, &EditActions::refresh);
    connect(&session, &Session::lockChanged, this, &EditActions::refresh);
}

void EditActions::addTo(QMenu& editMenu, QMenu& projectMenu, QToolBar& toolBar) {
    editMenu.addActions({m_undo, m_redo});
    editMenu.addSeparator();
    editMenu.addActions({m_rename, m_delete});
    projectMenu.addActions(m_additions);
    toolBar.addActions({m_undo, m_redo});
}

void EditActions::offerAddition(ObjectKind kind, const QString& text, const QString& name,
                                GraphKind graphKind) {
    m_additions << makeAction(this, {.text = text, .icon = iconOf(kind)},
                              [this, kind, name, graphKind] { add(kind, name, graphKind); });
    m_additionByKind.emplace(kind, m_additions.back());
}

void EditActions::add(ObjectKind kind, QString name, GraphKind graphKind) {
    m_session.settle();
    const QString label = tr("Add %1").arg(name);
    // The name decides the file's, which a later rename leaves alone.
    if (isDocument(kind)) {
        name =
            QInputDialog::getText(m_inspector.window(), label, tr("Name:"), QLineEdit::Normal, name)
                .trimmed();
    }
    if (name.isEmpty()) {
        return;
    }
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    Id owner = kind == ObjectKind::LocalKey ? m_session.shownGraph() : Id();
    if (kind == ObjectKind::Port) {
        owner = selected.kind == ObjectKind::Port ? selected.document : selected.id;
    }
    ObjectRef added;
    m_session.apply(label, [&](Project& project) {
        added = addObject(project, kind, name.toStdString(), owner);
        if (kind == ObjectKind::Graph) {
            startGraph(project.graphs.at(added.id).edit(), graphKind);
        }
    });
    m_session.select(added);
    if (!isDocument(kind)) {
        m_inspector.editName();
    }
}

void EditActions::removeSelection() {
    const ObjectRef object = m_session.selection().value_or(ObjectRef());
    if (object.kind == ObjectKind::Node) {
        m_session.apply(tr("Delete"), [&](Project& project) {
            Graph& graph = project.graphs.at(object.document).edit();
            removeNodes(graph, withFoldedAway(graph, m_session.selectedNodes()));
        });
        return;
    }
    const QString name = toQt(findName(m_session.project(), object).value_or(""));
    const std::size_t uses = usesOf(m_session.project(), object).size();
    m_session.apply(tr("Delete"), [&](Project& project) { removeObject(project, object); });
    if (uses > 0) {
        Q_EMIT reported(tr("\"%1\" was still in use. Undo brings it back.").arg(name));
    }
}

void EditActions::refresh() {
    const QUndoStack& stack = m_session.undoStack();
    const bool editable = !m_session.isLocked();
    m_undo->setEnabled(editable && stack.canUndo());
    m_undo->setText(tr("&Undo %1").arg(stack.undoText()).trimmed());
    m_redo->setEnabled(editable && stack.canRedo());
    m_redo->setText(tr("&Redo %1").arg(stack.redoText()).trimmed());
    m_rename->setEnabled(editable && m_session.selectedObjects().size() == 1);
    m_delete->setEnabled(editable &&
                         m_session.selection().value_or(ObjectRef()).kind != ObjectKind::Project);
    for (QAction* action : m_additions) {
        action->setEnabled(editable);
    }
    const ObjectKind selected = m_session.selection().value_or(ObjectRef()).kind;
    addition(ObjectKind::LocalKey)->setEnabled(editable && !m_session.shownGraph().empty());
    addition(ObjectKind::Port)
        ->setEnabled(editable &&
                     (selected == ObjectKind::CustomNode || selected == ObjectKind::Port));
}

} // namespace sandtable
