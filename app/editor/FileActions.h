#pragma once

#include "project/files/ProjectFolder.h"
#include "widgets/common/LiveCompiler.h"

class QMenu;
class QToolBar;

namespace sandtable {

/// New, open, save and export, and where the project lives on disk.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(QWidget& window, Session& session, const LiveCompiler& compiler, const Jobs& jobs);
    ~FileActions() override;

    /// `others` go after Export.
    void addTo(QMenu& menu, QToolBar& toolBar, const QList<QAction*>& others);
    /// Empty until a new project is saved.
    FilePath folder() const { return m_stored ? m_stored->folder : FilePath(); }
    QAction* exportAction() const { return m_export; }

    /// None of these asks about unsaved work.
    void startFromTemplate(std::string_view name);
    void startFrom(Project project);
    Result<void> open(const FilePath& path);

    /// Offers to save unsaved work first, and says what went wrong.
    void openAsking(const FilePath& path);

    /// Offers to save unsaved work. False if the designer wants to stay.
    bool mayClose();
    void showProblem(const QString& title, const Problem& problem);

Q_SIGNALS:
    void reported(const QString& message);
    void exportRefused();
    /// A project was opened from a folder, or saved into a new one.
    void folderChosen();

private:
    void askToOpen();
    bool save();
    bool mayReplaceOutsideChanges(const std::vector<std::string>& files);
    bool saveAsNew();
    void askToExport();

    QWidget& m_window;
    Session& m_session;
    const LiveCompiler& m_compiler;
    const Jobs& m_jobs;
    QAction* m_export = nullptr;
    std::optional<StoredProject> m_stored; ///< As on disk. Empty until a new project is saved.
    QString m_exportPath;
    std::stop_source m_cancelExport;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
