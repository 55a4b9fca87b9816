#pragma once

#include "app/editor/FileActions.h"
#include "import/grids/GridFiles.h"

namespace sandtable {

/// Making a grid at random, and writing one for the Vienna library.
class GridActions : public QObject {
    Q_OBJECT

public:
    GridActions(QWidget& window, Session& session, FileActions& files);

    QAction* exportAction() const { return m_export; }
    QAction* randomLevelAction() const { return m_random; }

Q_SIGNALS:
    void reported(const QString& message);

private:
    void askForRandomLevel();
    void askToExport();
    void put(const ForeignGrid& grid);

    QWidget& m_window;
    Session& m_session;
    FileActions& m_files;
    QAction* m_export;
    QAction* m_random;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
