#pragma once

#include "app/editor/FileActions.h"
#include "app/threads/ThreadPool.h"
#include "widgets/debug/Player.h"

#include <QMainWindow>

namespace sandtable {

class EditActions;
class GraphView;
class Inspector;
class LevelTools;
class LevelView;
class PaneHeader;
class ProblemsPanel;
class StatusLine;

/// Lays the editor's parts out and wires them together. It has no behaviour of its own.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return m_session; }
    LiveCompiler& compiler() { return m_compiler; }
    Player& player() { return m_player; }
    FileActions& files() { return m_files; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addCanvases();
    void addDocks();
    void addLog(QDockWidget& problems);
    void addDataDock(EditActions& edit, QMenu& editMenu);
    QDockWidget* addDock(const QString& name, const QString& title, QWidget* body,
                         Qt::DockWidgetArea area);
    void addCommands();
    void fillLevelMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void refreshTitles();
    void refuse(const QString& message);

    ThreadPool m_jobs;
    Session m_session;
    LiveCompiler m_compiler{m_session, m_jobs};
    Player m_player{m_session, m_compiler, m_jobs};
    FileActions m_files{*this, m_session, m_compiler, m_jobs};

    LevelView* m_level;
    LevelTools* m_tools;
    GraphView* m_graph;
    Inspector* m_inspector;
    ProblemsPanel* m_problems;
    StatusLine* m_status;
    PaneHeader* m_levelHeader;
    PaneHeader* m_graphHeader;
};

} // namespace sandtable
