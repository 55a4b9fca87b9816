#pragma once

#include "project/files/UnsavedWork.h"
#include "widgets/common/Session.h"

#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace sandtable {

/// Keeps a copy of the project for as long as it has unsaved changes. The copy outlasts this object
/// only if the editor ends abnormally.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Session& session, const std::optional<StoredProject>& stored);
    ~Autosave() override;

    /// Writes soon, or clears if all is saved.
    void update();
    /// Waits, and says whether it is on disk.
    bool writeNow();
    void clear();

Q_SIGNALS:
    void failed(const QString& cause);

private:
    void write();

    Session& m_session;
    const std::optional<StoredProject>& m_stored;
    FilePath m_place;
    std::unique_ptr<QLockFile> m_lock; ///< Tells other editors that this one is alive.
    bool m_isBegun = false;
    QTimer m_delay;
    std::optional<Project> m_written; ///< What `m_place` holds. It belongs to the worker.
    QThreadPool m_worker;
};

/// Has a folder for each autosave, and beside it a lock for as long as its editor lives.
FilePath autosavesFolder();
FilePath lockOfAutosave(const FilePath& place);
/// At one stroke, so that what a kill leaves of it is not taken for a project with files deleted.
void removeAutosave(const FilePath& place);
inline constexpr std::string_view removedAutosaveExtension = ".removed";

} // namespace sandtable
