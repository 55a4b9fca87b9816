#pragma once

#include "app/editor/FileActions.h"
#include "app/editor/Workbench.h"
#include "widgets/shell/FileDrops.h"

namespace sandtable {

/// Saves the run as a recording or as a scenario, and opens recordings and games' traces.
class RecordingActions : public QObject {
    Q_OBJECT

public:
    RecordingActions(Workbench& bench, FileActions& files);

    /// It is read off the UI thread, and then paused at its start.
    void open(const FilePath& path);
    DroppableKind droppable();
    DroppableKind droppableTraces();

private:
    void askToSave();
    void askToOpen();
    void askToFollow();
    void follow(const FilePath& path);
    void askToKeepAsScenario();

    Workbench& m_bench;
    FileActions& m_files;
    Player& m_player;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
