#pragma once

#include "widgets/debug/Player.h"

#include <QTreeWidget>

namespace sandtable {

/// Nothing for an object that no breakpoint can be on.
std::optional<Breakpoint> breakpointOn(const ObjectRef& object);

/// Lists the player's breakpoints, each with its switch, its condition and whom it is for.
class BreakpointsPanel : public QTreeWidget {
    Q_OBJECT

public:
    BreakpointsPanel(Session& session, Player& player);

    /// Adds one on the selected node, state, event or key, or removes those that are on it.
    void toggleOnSelection();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    QWidget* conditionEditor(std::size_t place);
    QWidget* actorChooser(std::size_t place);
    void change(std::size_t place, const std::function<void(Breakpoint&)>& edit);

    Session& m_session;
    Player& m_player;
    bool m_isChanging = false; ///< Then the rows are right already, and one is in use.
};

} // namespace sandtable
