#pragma once

#include "project/Objects.h"

#include <QObject>
#include <QUndoStack>

namespace sandtable {

/// The open project, its undo history, and what is selected and shown. Widgets change the project
/// only through here, and learn of changes only from here.
class Session : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Project&)>;
    using Picked = std::function<void(const Id&)>;

    /// Forgets the history.
    void open(Project project);
    /// After a save into a new folder, which gave the project its name. Undo keeps that name.
    void adoptIdentity(const Project& saved) { replaceProject(saved); }
    const Project& project() const { return m_project; }
    QUndoStack& undoStack() { return m_undo; }

    /// One undo step, unless nothing changes. Steps in a row with the same `mergeKey` become one.
    void apply(const QString& label, const Edit& edit, const QString& mergeKey = {});

    /// Shows the effect of a gesture so far, on top of its earlier previews.
    void preview(const Edit& edit);
    /// The same, in place of its earlier previews.
    void previewAfresh(const Edit& edit);
    /// Makes the previews one undo step.
    void commitGesture(const QString& label, const QString& mergeKey = {});
    void cancelGesture();
    /// For a gesture that previews nothing, so that undo takes it back all the same.
    void setDragging(bool dragging) { m_isDragging = dragging; }
    bool hasGesture() const { return m_beforeGesture.has_value() || m_isDragging; }
    /// Takes back the gesture under way, or else the last step.
    void undo();

    /// Takes in whatever is half typed or half drawn. Call it before saving, playing or exporting.
    void settle();

    /// While it is running, the level shown stays.
    void setRunning(bool isRunning);
    bool isRunning() const { return m_isRunning; }

    /// An actor of the run, by its index: a spawned one is no object that could be selected.
    std::optional<std::uint32_t> pickedActor() const { return m_pickedActor; }
    void pickActor(std::optional<std::uint32_t> actor);

    /// The latest of the selected objects.
    const std::optional<ObjectRef>& selection() const { return m_selection; }
    /// Nodes of one graph, or what is placed in one level. The latest comes last.
    std::vector<ObjectRef> selectedObjects() const;
    std::vector<Id> selectedNodes() const;
    /// Of the graph shown.
    void selectNodes(const std::vector<Id>& nodes);
    /// Of the graph or the level shown.
    void selectObjects(std::vector<ObjectRef> objects);
    bool isSelected(const ObjectRef& object) const {
        return m_selection == object || std::ranges::count(m_earlier, object) > 0;
    }
    enum class Brain : std::uint8_t { Show, Ignore };
    /// Also shows the level or graph that it is in and, if asked, the graph that an actor runs.
    void select(const std::optional<ObjectRef>& object, Brain brain = Brain::Show);

    /// What the two canvases show. Empty if the project has none.
    const Id& shownLevel() const { return m_level; }
    const Id& shownGraph() const { return m_graph; }

Q_SIGNALS:
    void opened();
    void settling();
    void projectChanged();
    /// The selection, or the level or graph shown.
    void selectionChanged();
    void runningChanged();
    /// Whatever gesture is under way must end without another preview.
    void gestureInterrupted();
    void levelRefused();
    /// Something for the status line to say.
    void reported(const QString& message);
    /// Asks the level's canvas to let the designer point at an object of this kind, for `from`.
    void pickWanted(const sandtable::ObjectRef& from, sandtable::ObjectKind kind,
                    const sandtable::Session::Picked& picked);

private:
    class SwapCommand;

    void replaceProject(const Project& project);
    void interruptGesture();
    void dropWhatIsGone();

    Project m_project;
    std::optional<Project> m_beforeGesture;
    QUndoStack m_undo;
    bool m_isDragging = false;
    bool m_isRunning = false;
    std::optional<std::uint32_t> m_pickedActor;
    std::optional<ObjectRef> m_selection;
    std::vector<ObjectRef> m_earlier; ///< Selected along with `m_selection`.
    Id m_level;
    Id m_graph;
};

} // namespace sandtable
