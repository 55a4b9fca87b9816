#pragma once

#include "app/editor/ExportActions.h"
#include "app/threads/ThreadPool.h"
#include "widgets/debug/Player.h"

#include <QMainWindow>

namespace sandtable {

class GridActions;
class ImportActions;
class LevelWiring;
class PluginActions;
class RecordingActions;
class Shortcuts;
class WelcomeWiring;
class Workbench;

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
    PluginActions& plugins() { return *m_plugins; }
    Workbench& workbench() { return *m_bench; }
    /// With no way back to the project that it covers, which nobody asked for.
    void showWelcomeAtStart();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void fillWorkbench(GridActions& grids, ImportActions& imports);
    void addPlugins();
    void addExportButton();
    QAction* addCommandPalette();
    void addPreferences();
    void acceptFiles(ImportActions& imports);
    void refreshTitle();

    ThreadPool m_jobs;
    Session m_session;
    LiveCompiler m_compiler{m_session, m_jobs};
    Player m_player{m_session, m_compiler, m_jobs};
    FileActions m_files{*this, m_session};
    ExportActions m_exports{*this, m_session, m_compiler, m_files, m_jobs};

    Workbench* m_bench;
    LevelWiring* m_level = nullptr;
    PluginActions* m_plugins = nullptr;
    RecordingActions* m_recordings = nullptr;
    WelcomeWiring* m_welcome = nullptr;
    Shortcuts* m_shortcuts = nullptr;
};

} // namespace sandtable
