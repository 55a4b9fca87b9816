#include "widgets/common/Session.h"

#include "agents/Components.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/ProjectChange.h"

namespace sandtable {
namespace {

/// A whole brain says more than one of its subgraphs.
Id firstGraphToShow(const Project& project) {
    std::set<Id> brains;
    for (const ObjectRef& archetype : listObjects(project, ObjectKind::Archetype)) {
        const ActorDefinition actor = resolveActor(project, archetype);
        const Fields* brain = actor.component(brainComponent());
        if (brain != nullptr && project.graphs.contains(brain->get<Id>("graph"))) {
            brains.insert(brain->get<Id>("graph"));
        }
    }
    if (!brains.empty()) {
        return *brains.begin();
    }
    return project.graphs.empty() ? Id() : project.graphs.begin()->first;
}

} // namespace

/// The one undo command.
class Session::SwapCommand final : public QUndoCommand {
public:
    SwapCommand(Session& session, const QString& label, Project before, QString mergeKey)
        : QUndoCommand(label), m_session(session), m_change(std::move(before), session.m_project),
          m_level(session.m_level), m_graph(session.m_graph), m_mergeKey(std::move(mergeKey)) {}

    void undo() override { swapIn(&ProjectChange::undone); }

    void redo() override {
        // The stack calls this on a push, when the edit is already in place.
        if (std::exchange(m_pushed, true)) {
            swapIn(&ProjectChange::redone);
        }
    }
    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const SwapCommand&>(*other);
        if (next.m_mergeKey != m_mergeKey) {
            return false;
        }
        const Project before = m_change.undone(next.m_change.undone(m_session.m_project));
        m_change = ProjectChange(before, m_session.m_project);
        setObsolete(m_session.m_project == before);
        return true;
    }

private:
    void swapIn(Project (ProjectChange::*restore)(const Project&) const) {
        m_session.interruptGesture();
        const Project present = m_session.m_project;
        Project project = std::invoke(restore, m_change, present);
        project.fileName = present.fileName;
        project.unreadable = present.unreadable;
        // Unless this very step renamed the project, a name that it got from a save stays.
        if (m_change.before().settings->name == m_change.after().settings->name &&
            project.settings->name != present.settings->name) {
            project.settings.edit().name = present.settings->name;
        }
        m_session.replaceProject(project);
        showIfChanged(ObjectKind::Graph, m_graph, m_session.m_graph, present.graphs,
                      project.graphs);
        showIfChanged(ObjectKind::Level, m_level, m_session.m_level, present.levels,
                      project.levels);
        for (const auto& [id, level] : project.levels) {
            if (!present.levels.contains(id)) {
                m_session.select(ObjectRef{ObjectKind::Level, id});
            }
        }
    }

    /// Goes back to the document that was shown, so that the change is seen.
    template <class Document>
    void showIfChanged(ObjectKind kind, const Id& id, const Id& shown,
                       const Documents<Document>& from, const Documents<Document>& to) {
        if (id != shown && from.contains(id) && to.contains(id) && from.at(id) != to.at(id)) {
            m_session.select(ObjectRef{kind, id});
        }
    }

    Session& m_session;
    ProjectChange m_change;
    // Those that were shown.
    Id m_level;
    Id m_graph;
    QString m_mergeKey;
    bool m_pushed = false;
};

void Session::open(Project project) {
    interruptGesture();
    m_undo.clear();
    m_selection.reset();
    m_earlier.clear();
    m_level = m_graph = {};
    m_project = std::move(project);
    dropWhatIsGone();
    Q_EMIT opened();
    Q_EMIT projectChanged();
    Q_EMIT selectionChanged();
}

void Session::settle() {
    Q_EMIT settling();
    interruptGesture();
}

void Session::apply(const QString& label, const Edit& edit, const QString& mergeKey) {
    const std::vector<ObjectRef> selected = selectedObjects();
    interruptGesture();
    // The edit may be meant for something that only the gesture had made.
    if (selectedObjects() != selected) {
        return;
    }
    preview(edit);
    commitGesture(label, mergeKey);
}

void Session::preview(const Edit& edit) {
    Project edited = m_project;
    edit(edited);
    if (!m_beforeGesture) {
        m_beforeGesture = m_project;
    }
    if (edited != m_project) {
        replaceProject(edited);
    }
}

void Session::previewAfresh(const Edit& edit) {
    preview([&](Project& project) {
        project = m_beforeGesture.value_or(project);
        edit(project);
    });
}

void Session::commitGesture(const QString& label, const QString& mergeKey) {
    const auto before = std::exchange(m_beforeGesture, std::nullopt);
    if (before && *before != m_project) {
        m_undo.push(new SwapCommand(*this, label, *before, mergeKey));
    }
}

void Session::cancelGesture() {
    if (const auto before = std::exchange(m_beforeGesture, std::nullopt)) {
        replaceProject(*before);
    }
}

void Session::undo() {
    if (hasGesture()) {
        interruptGesture();
    } else {
        m_undo.undo();
    }
}

void Session::interruptGesture() {
    cancelGesture();
    Q_EMIT gestureInterrupted();
}

void Session::setRunning(bool isRunning) {
    if (isRunning != m_isRunning) {
        interruptGesture();
        m_isRunning = isRunning;
        m_pickedActor.reset();
        Q_EMIT runningChanged();
    }
}

void Session::pickActor(std::optional<std::uint32_t> actor) {
    if (std::exchange(m_pickedActor, actor) != actor) {
        Q_EMIT selectionChanged();
    }
}

void Session::select(const std::optional<ObjectRef>& object, Brain brain) {
    if (object && !findName(m_project, *object)) {
        return;
    }
    const auto before = std::tuple(m_selection, m_earlier, m_graph);
    const ObjectRef chosen = object.value_or(ObjectRef());
    const Id& document = isDocument(chosen.kind) ? chosen.id : chosen.document;
    if (chosen.kind == ObjectKind::Graph || liesInGraph(chosen.kind)) {
        m_graph = document;
    } else if ((chosen.kind == ObjectKind::Level || liesInLevel(chosen.kind)) &&
               document != m_level) {
        if (m_isRunning) {
            Q_EMIT levelRefused();
            Q_EMIT selectionChanged(); // So that a list puts its highlight back.
            return;
        }
        m_level = document;
    }
    m_selection = object;
    if (chosen.kind == ObjectKind::Actor) {
        m_pickedActor.reset();
    }
    m_earlier.clear();
    for (const Section& section : sectionsOf(m_project, chosen, Wanted::Stored)) {
        if (brain == Brain::Show && &section.type() == &brainComponent() &&
            m_project.graphs.contains(std::get<Id>(section["graph"]))) {
            m_graph = std::get<Id>(section["graph"]);
        }
    }
    if (before != std::tie(m_selection, m_earlier, m_graph)) {
        Q_EMIT selectionChanged();
    }
}

std::vector<Id> Session::selectedNodes() const {
    std::vector<Id> nodes;
    for (const ObjectRef& object : selectedObjects()) {
        if (object.kind == ObjectKind::Node) {
            nodes.push_back(object.id);
        }
    }
    return nodes;
}

std::vector<ObjectRef> Session::selectedObjects() const {
    std::vector<ObjectRef> objects = m_earlier;
    if (m_selection) {
        objects.push_back(*m_selection);
    }
    return objects;
}

void Session::selectNodes(const std::vector<Id>& nodes) {
    std::vector<ObjectRef> objects;
    objects.reserve(nodes.size());
    for (const Id& node : nodes) {
        objects.push_back({ObjectKind::Node, node, m_graph});
    }
    selectObjects(std::move(objects));
}

void Session::selectObjects(std::vector<ObjectRef> objects) {
    const std::vector<ObjectRef> before = selectedObjects();
    m_selection.reset();
    m_earlier = std::move(objects);
    dropWhatIsGone();
    if (before != selectedObjects()) {
        Q_EMIT selectionChanged();
    }
}

void Session::replaceProject(const Project& project) {
    const auto shown = std::tuple(m_selection, m_earlier, m_level, m_graph);
    m_project = project;
    dropWhatIsGone();
    Q_EMIT projectChanged();
    if (shown != std::tie(m_selection, m_earlier, m_level, m_graph)) {
        Q_EMIT selectionChanged();
    }
}

void Session::dropWhatIsGone() {
    if (m_selection && !findName(m_project, *m_selection)) {
        m_selection.reset();
    }
    std::erase_if(m_earlier,
                  [this](const ObjectRef& object) { return !findName(m_project, object); });
    if (!m_selection && !m_earlier.empty()) {
        m_selection = m_earlier.back();
        m_earlier.pop_back();
    }
    if (!m_project.levels.contains(m_level)) {
        m_level = startLevel(m_project);
    }
    if (!m_project.graphs.contains(m_graph)) {
        m_graph = firstGraphToShow(m_project);
    }
}

} // namespace sandtable
