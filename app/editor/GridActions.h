#pragma once

#include "app/editor/FileActions.h"
#include "import/GridFiles.h"

namespace sandtable {

/// Importing a grid, making one at random, and writing one for the Vienna library.
class GridActions : public QObject {
    Q_OBJECT

public:
    GridActions(QWidget& window, Session& session, FileActions& files);

    QList<QAction*> fileActions() const { return {m_import, m_export}; }
    QAction* randomLevelAction() const { return m_random; }
    void importFile(const FilePath& file);

Q_SIGNALS:
    void reported(const QString& message);

private:
    void askToImport();
    void askForRandomLevel();
    void askToExport();
    /// Runs `make` off the UI thread, and puts its grid in the project.
    void bringIn(const QString& label, const std::function<Result<ForeignGrid>()>& make);
    void put(const QString& label, const ForeignGrid& grid);

    QWidget& m_window;
    Session& m_session;
    FileActions& m_files;
    QAction* m_import;
    QAction* m_export;
    QAction* m_random;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
