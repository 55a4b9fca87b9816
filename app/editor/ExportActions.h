#pragma once

#include "app/editor/FileActions.h"
#include "widgets/common/LiveCompiler.h"

#include <QThreadPool>

namespace sandtable {

/// Exports on demand and after saves. What goes into the export is the project's to say. Where it
/// goes is kept for each user, so that no file from someone else chooses a path on this machine.
class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(QWidget& window, Session& session, const LiveCompiler& compiler,
                  FileActions& files, const Jobs& jobs);
    ~ExportActions() override { m_cancel.request_stop(); }

    QList<QAction*> actions() const { return {m_export, m_settings, m_onSave}; }
    QAction* exportAction() const { return m_export; }

Q_SIGNALS:
    void reported(const QString& message);
    void refused();
    void settingsWanted();

private:
    /// In QSettings. Empty for a project that has no folder.
    QString group() const;
    void recall();
    void remember() const;
    /// False if there are errors, or the designer thinks better of it.
    bool askToExport();
    void exportNow(bool isAfterSave);

    QWidget& m_window;
    Session& m_session;
    const LiveCompiler& m_compiler;
    FileActions& m_files;
    const Jobs& m_jobs;
    QAction* m_export;
    QAction* m_settings;
    QAction* m_onSave;
    QString m_path;
    std::stop_source m_cancel;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
