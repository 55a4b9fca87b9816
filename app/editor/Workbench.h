#pragma once

#include "widgets/debug/Player.h"
#include "widgets/shell/Docks.h"
#include "widgets/shell/DocumentArea.h"

#include <QMainWindow>

namespace sandtable {

/// In the menu bar's order.
struct Menus {
    QMenu& file;
    QMenu& edit;
    QMenu& view;
    QMenu& project;
    QMenu& level;
    QMenu& graph;
    QMenu& run;
    QMenu& window;
    QMenu& preferences;
    QMenu& help;
};

/// The part of the window that shows a project: toolbar, documents, docks and status line. It
/// starts empty, and is what each piece of wiring is given to add to.
class Workbench : public QMainWindow {
    Q_OBJECT

public:
    Workbench(Session& session, LiveCompiler& compiler, Player& player, QMenuBar& menuBar);

    Session& session() const { return m_session; }
    LiveCompiler& compiler() const { return m_compiler; }
    Player& player() const { return m_player; }
    const Menus& menus() const { return m_menus; }
    QToolBar& toolBar() const { return *m_toolBar; }
    Docks& docks() const { return *m_docks; }
    DocumentArea& documents() const { return *m_documents; }

    /// The Window menu lists the docks instead.
    QMenu* createPopupMenu() override { return nullptr; }

Q_SIGNALS:
    // Any part may connect its own signals to these, so that the parts need not know one another.

    /// For the status line.
    void reported(const QString& message);
    /// The canvases should bring the selection into view.
    void selectionRevealed();
    /// The level should point this place out.
    void placeRevealed(const sandtable::Vec3& place);

private:
    Session& m_session;
    LiveCompiler& m_compiler;
    Player& m_player;
    Menus m_menus;
    QToolBar* m_toolBar;
    Docks* m_docks;
    DocumentArea* m_documents;
};

} // namespace sandtable
