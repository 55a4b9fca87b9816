#include "app/editor/EditActions.h"

#include "brain/DeclaredComponents.h"
#include "bundle/Placeables.h"
#include "project/ComponentTypes.h"
#include "project/GraphWalk.h"
#include "project/Uses.h"
#include "project/edits/Arranging.h"
#include "project/edits/CharacterEdits.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/Grounding.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/edits/UsualControls.h"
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
    m_duplicate = makeAction(this,
                             {"duplicateDocument", tr("D&uplicate Archetype, Level or Clip"),
                              tr("Start a new one from a copy of the selected one.")},
                             [this] { duplicateSelection(); });
    offerAdditions();
    connect(&stack, &QUndoStack::indexChanged, this, &EditActions::refresh);
    connect(&session, &Session::selectionChanged, this, &EditActions::refresh);
}

void EditActions::addTo(QMenu& editMenu, QMenu& projectMenu, QToolBar& toolBar) {
    editMenu.addActions({m_undo, m_redo});
    editMenu.addSeparator();
    editMenu.addActions({m_rename, m_delete, m_duplicate});
    projectMenu.addActions(m_additions);
    toolBar.addActions({m_undo, m_redo});
}

void EditActions::offerAdditions() {
    const auto offer = [this](ObjectKind kind, ActionSpec spec, const QString& name,
                              GraphKind graphKind = {}) {
        spec.icon = iconOf(kind);
        m_additions << makeAction(this, spec,
                                  [this, kind, name, graphKind] { add(kind, name, graphKind); });
        m_additionByKind.emplace(kind, m_additions.back());
    };
    using enum ObjectKind;
    offer(Level, {"addLevel", tr("Add &Level"), tr("An empty level, to paint.")}, tr("Level"));
    offer(Graph,
          {"addBehaviourTree", tr("Add Behaviour &Tree"),
           tr("A graph of sequences, selectors and actions.")},
          tr("Tree"));
    offer(Graph,
          {"addStateMachine", tr("Add &State Machine"), tr("A graph of states and transitions.")},
          tr("Machine"), GraphKind::StateMachine);
    offer(Graph,
          {"addDecisionTree", tr("Add &Decision Tree"),
           tr("A graph of questions that lead to one action.")},
          tr("Decision"), GraphKind::DecisionTree);
    offer(Graph,
          {"addPriorityTasks", tr("Add &Priority Tasks"),
           tr("A graph in which the task with the best score runs.")},
          tr("Tasks"), GraphKind::PriorityTasks);
    offer(Graph,
          {"addPlanner", tr("Add Planne&r"),
           tr("A small model of actions and their worth, for a Plan node to search.")},
          tr("Planner"), GraphKind::Planner);
    offer(Archetype,
          {"addArchetype", tr("Add Arc&hetype"), tr("A kind of actor, made of components.")},
          tr("Archetype"));
    offer(Material, {"addMaterial", tr("Add &Material"), tr("Something to paint cells with.")},
          tr("Material"));
    offer(
        MarkerType,
        {"addMarkerType", tr("Add Marker T&ype"), tr("A kind of marker, with its own properties.")},
        tr("Marker type"));
    offer(MarkerProperty,
          {"addMarkerProperty", tr("Add Marker Property"),
           tr("A typed value for the selected marker or marker type, or else for all markers.")},
          tr("property"));
    offer(ComponentType,
          {"addComponentType", tr("Add Component Type"),
           tr("Data of the project's own, for actors to carry.")},
          tr("Data"));
    offer(ComponentField,
          {"addComponentField", tr("Add Component &Field"),
           tr("A typed value of the selected component type.")},
          tr("field"));
    offer(RenderMaterial,
          {"addRenderMaterial", tr("Add Render Material"),
           tr("How cells, meshes or actors are drawn in 3D.")},
          tr("Finish"));
    offer(PhysicsMaterial,
          {"addPhysicsMaterial", tr("Add Physics Material"), tr("A friction and a bounce.")},
          tr("Surface"));
    offer(Density,
          {"addDensity", tr("Add Dens&ity"), tr("A weight for each cubic metre of a body.")},
          tr("Density"));
    offer(CollisionGroup,
          {"addCollisionGroup", tr("Add Collision Gro&up"),
           tr("Bodies that pass through the same others.")},
          tr("Group"));
    offer(Team, {"addTeam", tr("Add T&eam"), tr("A side for actors to be on.")}, tr("Team"));
    offer(Flock, {"addFlock", tr("Add Flock"), tr("The rules by which a flock moves.")},
          tr("Flock"));
    offer(Tag,
          {"addTag", tr("Add Ta&g"),
           tr("A kind of slot or of actor, for claims and queries to ask for.")},
          tr("Tag"));
    offer(
        Weapon,
        {"addWeapon", tr("Add &Weapon"), tr("A ray or a projectile, for an Attack node to fire.")},
        tr("Weapon"));
    offer(Control, {"addControl", tr("Add Control"), tr("What a key or a click does in play.")},
          tr("Control"));
    m_additions << makeAction(
        this,
        {"addUsualControls", tr("Add Usual Controls"),
         tr("Keys to walk, sneak, sprint, use, throw and attack."), iconOf(Control)},
        [this] { m_session.apply(tr("Add Usual Controls"), addUsualControls); });
    m_additions << makeAction(
        this,
        {"addBasicPerson", tr("Add Basic Person"),
         tr("An archetype that stands, walks, runs and turns, with a skeleton and clips."),
         iconOf(Skeleton)},
        [this] {
            ObjectRef person;
            m_session.apply(tr("Add Basic Person"), [&](sandtable::Project& project) {
                person = addBasicPerson(project, tr("Person").toStdString());
            });
            m_session.select(person);
        });
    offer(AgentType,
          {"addAgentType", tr("Add &Agent Type"), tr("A size of walker, with its own navmesh.")},
          tr("Agent type"));
    offer(Key, {"addKey", tr("Add &Key"), tr("A value that every graph can use.")}, tr("key"));
    offer(LocalKey,
          {"addLocalKey", tr("Add L&ocal Key"), tr("A value or a port of the graph shown.")},
          tr("local"));
    offer(Enum, {"addEnum", tr("Add E&num"), tr("A list of options for a key to hold.")},
          tr("Enum"));
    offer(Event, {"addEvent", tr("Add E&vent"), tr("A message for brains to send and wait for.")},
          tr("Event"));
    offer(CustomNode,
          {"addCustomNode", tr("Add &Custom Node"), tr("A node that the game supplies.")},
          tr("Custom"));
    offer(Port,
          {"addPort", tr("Add Po&rt"), tr("An input or an output of the selected custom node.")},
          tr("port"));
}

QString EditActions::askForName(const QString& title, const QString& suggestion) {
    return QInputDialog::getText(m_inspector.window(), title, tr("Name:"), QLineEdit::Normal,
                                 suggestion)
        .trimmed();
}

void EditActions::add(ObjectKind kind, QString name, GraphKind graphKind) {
    m_session.settle();
    const QString label = tr("Add %1").arg(name);
    // The name decides the file's, which a later rename leaves alone.
    if (isDocument(kind)) {
        name = askForName(label, name);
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
        added = kind == ObjectKind::Archetype ? addArchetype(project, name.toStdString())
                                              : addObject(project, kind, name.toStdString(), owner);
        if (kind == ObjectKind::Graph) {
            startGraph(project.graphs.at(added.id).edit(), graphKind);
        } else if (kind == ObjectKind::ComponentField) {
            setField(project, added, componentFieldDescriptor(), "component",
                     selected.kind == kind ? componentOfField(project, selected.id) : selected.id);
        } else if (kind == ObjectKind::MarkerProperty && selected.kind == ObjectKind::Marker) {
            setField(project, added, markerPropertyDescriptor(), "marker_type",
                     sectionsOf(project, selected).front()["type"]);
        } else if (kind == ObjectKind::MarkerProperty && selected.kind == ObjectKind::MarkerType) {
            setField(project, added, markerPropertyDescriptor(), "marker_type", selected.id);
        }
    });
    m_session.select(added);
    if (!isDocument(kind)) {
        m_inspector.editName();
    }
}

void EditActions::duplicateSelection() {
    m_session.settle();
    const ObjectRef original = m_session.selection().value_or(ObjectRef());
    const std::map<ObjectKind, std::pair<QString, decltype(&duplicateLevel)>> ways{
        {ObjectKind::Level, {tr("Duplicate Level"), duplicateLevel}},
        {ObjectKind::Archetype, {tr("Duplicate Archetype"), duplicateArchetype}},
        {ObjectKind::Clip, {tr("Duplicate Clip"), duplicateClip}}};
    const QString label = ways.at(original.kind).first;
    const QString name =
        askForName(label, toQt(unusedName(m_session.project(), original.kind, {},
                                          findName(m_session.project(), original).value_or(""))));
    if (!name.isEmpty() && m_session.isSelected(original)) {
        ObjectRef copy;
        m_session.apply(label, [&](Project& project) {
            copy = ways.at(original.kind).second(project, original.id, name.toStdString());
        });
        m_session.select(copy);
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
    if (isPlaced(object.kind)) {
        m_session.apply(tr("Delete"), [&](Project& project) {
            removeObjects(project, withDescendants(project, m_session.selectedObjects()));
        });
        return;
    }
    const QString name = toQt(findName(m_session.project(), object).value_or(""));
    QStringList users;
    for (const Use& use : usesOf(m_session.project(), object)) {
        users << toQt(findName(m_session.project(), use.user).value_or(""));
    }
    users.removeDuplicates();
    const std::size_t aboard =
        object.kind == ObjectKind::Storey ? objectsOn(m_session.project(), object).size() : 0;
    m_session.apply(tr("Delete"), [&](Project& project) { removeObject(project, object); });
    if (aboard > 0) {
        Q_EMIT reported(
            tr("All that stood on \"%1\" went with it. Undo brings it back.").arg(name));
    } else if (!users.isEmpty()) {
        Q_EMIT reported(tr("\"%1\" was still in use, by %2%3. Undo brings it back.")
                            .arg(name, users.mid(0, 3).join(", "),
                                 users.size() > 3 ? tr(" and more") : QString()));
    }
}

void EditActions::refresh() {
    const QUndoStack& stack = m_session.undoStack();
    m_undo->setEnabled(stack.canUndo());
    m_undo->setText(tr("&Undo %1").arg(withPlainAmpersands(stack.undoText())).trimmed());
    m_redo->setEnabled(stack.canRedo());
    m_redo->setText(tr("&Redo %1").arg(withPlainAmpersands(stack.redoText())).trimmed());
    m_rename->setEnabled(m_session.selectedObjects().size() == 1);
    const ObjectKind selected = m_session.selection().value_or(ObjectRef()).kind;
    m_delete->setEnabled(selected != ObjectKind::Project);
    m_duplicate->setEnabled(selected == ObjectKind::Archetype || selected == ObjectKind::Level ||
                            selected == ObjectKind::Clip);
    addition(ObjectKind::LocalKey)->setEnabled(!m_session.shownGraph().empty());
    addition(ObjectKind::ComponentField)
        ->setEnabled(selected == ObjectKind::ComponentType ||
                     selected == ObjectKind::ComponentField);
    addition(ObjectKind::Port)
        ->setEnabled(selected == ObjectKind::CustomNode || selected == ObjectKind::Port);
}

} // namespace sandtable
