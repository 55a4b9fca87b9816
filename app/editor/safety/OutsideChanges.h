#pragma once

#include "app/editor/safety/FolderWatch.h"
#include "project/files/ProjectFolder.h"
#include "widgets/common/Session.h"

#include <QThreadPool>

namespace sandtable {

/// Brings in what other programs do to the project's files. A file that has no unsaved changes is
/// reloaded, as a step that can be undone. About the others, the designer is asked.
class OutsideChanges : public QObject {
    Q_OBJECT

public:
    OutsideChanges(QWidget& window, Session& session, std::optional<StoredProject>& stored);

    /// For another project, or another folder.
    void startAfresh();
    /// Looks at once. False if the designer puts off a question.
    bool takeInNow();
    /// Call it before a save. False if the designer would rather not save.
    bool mayOverwrite();

Q_SIGNALS:
    void reported(const QString& message);
    void storedChanged();
    /// The stored project has new warnings.
    void warned();

private:
    enum class Choice : std::uint8_t { Merge, KeepMine, TakeTheirs, Later };
    struct Reload {
        const QUndoCommand* step = nullptr;
        std::vector<std::string> files;
    };

    void lookInBackground();
    bool isDesignerBusy() const;
    bool takeIn(StoredProject& stored, Result<StoredProject> found);
    /// Gives whether it was decided. If not, `disk` goes back to how `stored` has these files.
    bool resolve(const std::vector<std::string>& files, const StoredProject& stored,
                 StoredProject& disk, Project& edited);
    Choice ask(const std::vector<std::string>& files, const Problems& collisions);
    void show(const Project& edited);
    bool isUndone(const Reload& reload) const;

    QWidget& m_window;
    Session& m_session;
    std::optional<StoredProject>& m_stored;
    FolderWatch m_watch;
    bool m_isLooking = false;
    bool m_isGone = false;
    /// The files about which the designer has said "later", with their hashes on disk then.
    std::map<std::string, std::uint64_t> m_putOff;
    std::vector<Reload> m_reloads;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
