#pragma once

#include "app/editor/safety/Autosave.h"
#include "app/editor/safety/EditorLock.h"
#include "app/editor/safety/OutsideChanges.h"
#include "widgets/common/LiveCompiler.h"

class QMenu;
class QToolBar;

namespace sandtable {

class LeftWork;

/// New, open and save, and where the project lives on disk.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(QWidget& window, Session& session);

    /// `others` go after Save As.
    void addTo(QMenu& menu, QToolBar& toolBar, const QList<QAction*>& others);
    /// Empty until a new project is saved.
    FilePath folder() const { return m_stored ? m_stored->folder : FilePath(); }

    /// None of these asks about unsaved work.
    void startFromTemplate(std::string_view name);
    void startFrom(Project project);
    Result<void> open(const FilePath& path);

    /// Offers to save unsaved work first, says what went wrong, and offers the project's autosaves.
    void openAsking(const FilePath& path);
    /// For start-up, once the window shows. Warns if another editor has the open project, and
    /// offers all work that an editor has left unsaved, that of the open project first.
    void offerRecovery();

    /// Offers to save unsaved work. False if the designer wants to stay.
    bool mayClose();
    void showProblem(const QString& title, const Problem& problem);

Q_SIGNALS:
    void reported(const QString& message);
    void saved();
    /// A project was opened from a folder, or saved into a new one.
    void folderChosen();

private:
    enum class Offer : std::uint8_t { OfThisProject, OfAnyProject };

    void askToOpen();
    void setStored(std::optional<StoredProject> stored);
    void giveWarnings();
    void offerAutosaves(Offer offer);
    void recover(LeftWork& left);
    bool save();
    void showSaveProblem(Problem problem);
    bool saveAsNew();

    QWidget& m_window;
    Session& m_session;
    std::optional<StoredProject> m_stored; ///< As on disk. Empty until a new project is saved.
    FilePath m_original; ///< Where it was read from, also if it is an unsaved copy.
    EditorLock m_lock;
    Autosave m_autosave{m_session, m_stored};
    OutsideChanges m_outside{m_window, m_session, m_stored};
};

} // namespace sandtable
