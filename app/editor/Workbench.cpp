#include "app/editor/Workbench.h"

#include <QMenuBar>
#include <QToolBar>

namespace sandtable {

Workbench::Workbench(Session& session, LiveCompiler& compiler, Player& player, QMenuBar& menuBar)
    : m_session(session), m_compiler(compiler), m_player(player),
      m_menus{*menuBar.addMenu(tr("&File")),        *menuBar.addMenu(tr("&Edit")),
              *menuBar.addMenu(tr("&View")),        *menuBar.addMenu(tr("&Project")),
              *menuBar.addMenu(tr("&Level")),       *menuBar.addMenu(tr("&Graph")),
              *menuBar.addMenu(tr("&Run")),         *menuBar.addMenu(tr("&Window")),
              *menuBar.addMenu(tr("Prefere&nces")), *menuBar.addMenu(tr("&Help"))},
      m_toolBar(addToolBar(tr("Toolbar"))), m_docks(new Docks(*this)),
      m_documents(new DocumentArea(session, m_menus.window)) {
    setWindowFlags(Qt::Widget);
    m_toolBar->setObjectName("toolBar");
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({20, 20});
    setCentralWidget(m_documents);
    connect(&session, &Session::reported, this, &Workbench::reported);
    connect(this, &Workbench::selectionRevealed, m_documents, &DocumentArea::revealSelection);
    connect(m_docks, &Docks::wasReset, m_documents, &DocumentArea::resetArrangement);
}

} // namespace sandtable
