#pragma once

#include "app/editor/FileActions.h"
#include "base/Jobs.h"
#include "widgets/shell/FileDrops.h"

namespace sandtable {

/// Bringing in other tools' files, and writing a tree for BehaviorTree.CPP.
class ImportActions : public QObject {
    Q_OBJECT

public:
    ImportActions(QWidget& window, Session& session, FileActions& files, const Jobs& jobs);

    QList<QAction*> fileActions() const;
    DroppableKind droppable();

Q_SIGNALS:
    void reported(const QString& message);

private:
    void askToImport();
    /// `record` is the earlier import that it updates, or empty.
    void importFile(const FilePath& file, const Id& record = {});
    void listEarlierImports();
    void importAgain(const Id& record);
    void askToExportTree();

    QWidget& m_window;
    Session& m_session;
    FileActions& m_files;
    const Jobs& m_jobs;
    QAction* m_import;
    QMenu* m_again;
    QAction* m_exportTree;
};

} // namespace sandtable
