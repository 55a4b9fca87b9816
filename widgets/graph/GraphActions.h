#pragma once

#include "project/edits/Clipboard.h"
#include "widgets/common/Actions.h"
#include "widgets/graph/GraphView.h"

class QMenu;

namespace sandtable {

class PaneHeader;

/// The commands that work on the graph shown and its selected nodes.
class GraphActions : public QObject {
    Q_OBJECT

public:
    GraphActions(GraphView& view, QMenu& graphMenu, QMenu& editMenu, PaneHeader& header);

Q_SIGNALS:
    /// A new object is selected, and its name is waiting to be typed.
    void nameWanted();

private:
    /// What must be selected for a command to be offered.
    enum class Needs : std::uint8_t { Graph, Nodes, OneNode };
    struct Command {
        QAction* action;
        Needs needs;
    };

    /// Its shortcut works while the canvas has the focus.
    QAction* add(QMenu& menu, Needs needs, const ActionSpec& spec,
                 const std::function<void()>& run);
    QAction* addEdit(QMenu& menu, Needs needs, const ActionSpec& spec,
                     const std::function<void(Graph&, const Id&)>& edit);
    void addClipboardCommands(QMenu& menu);
    void addCanvasCommands(QMenu& menu, PaneHeader& header);
    void addStructureCommands(QMenu& menu);
    void addViewCommands(QMenu& menu);
    void refresh();

    ObjectRef selectedNode() const { return m_session.selection().value_or(ObjectRef()); }
    QPointF belowSelection() const;
    void cut();
    void copy();
    void paste();
    void applyAndSelect(const QString& label, const std::function<std::vector<Id>(Project&)>& edit);
    void wrap();
    void extract();
    void savePicture();

    GraphView& m_view;
    Session& m_session;
    std::vector<Command> m_commands;
};

} // namespace sandtable
