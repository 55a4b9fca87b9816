#include "app/editor/safety/OutsideChanges.h"

#include "app/editor/safety/EditorLock.h"
#include "app/editor/safety/Question.h"
#include "project/files/ProjectText.h"
#include "project/teamwork/Merge.h"
#include "widgets/common/QtText.h"

#include <QApplication>

namespace sandtable {
namespace {

QString listOfFiles(const std::vector<std::string>& files) {
    QStringList names;
    std::ranges::transform(files, std::back_inserter(names), toQt);
    return shortList(names);
}

QString reloadLabel() {
    return OutsideChanges::tr("Take In Outside Changes");
}

} // namespace

OutsideChanges::OutsideChanges(QWidget& window, Session& session,
                               std::optional<StoredProject>& stored)
    : m_window(window), m_session(session), m_stored(stored), m_watch(window) {
    connect(&m_watch, &FolderWatch::stirred, this, &OutsideChanges::lookInBackground);
}

void OutsideChanges::startAfresh() {
    m_isGone = false;
    m_putOff.clear();
    m_reloads.clear();
    m_watch.watch(m_stored ? fullPathOf(m_stored->folder) : FilePath());
}

bool OutsideChanges::isDesignerBusy() const {
    return m_session.isRunning() || m_session.hasGesture() ||
           QApplication::activeModalWidget() != nullptr ||
           QApplication::activePopupWidget() != nullptr;
}

void OutsideChanges::lookInBackground() {
    if (!m_stored) {
        return;
    }
    if (m_isLooking || isDesignerBusy()) {
        m_watch.remind();
        return;
    }
    m_isLooking = true;
    m_worker.start([this, known = *m_stored] {
        QMetaObject::invokeMethod(this, [this, known, found = reloadProject(known)] {
            m_isLooking = false;
            if (m_stored && m_stored->folder == known.folder && m_stored->hashes == known.hashes &&
                !isDesignerBusy()) {
                takeIn(*m_stored, found);
            } else {
                m_watch.remind();
            }
        });
    });
}

bool OutsideChanges::takeInNow() {
    m_putOff.clear();
    return !m_stored || takeIn(*m_stored, reloadProject(*m_stored));
}

bool OutsideChanges::takeIn(StoredProject& stored, Result<StoredProject> found) {
    if (!found) {
        // What is in memory may be all that is left of it.
        if (!std::exchange(m_isGone, true)) {
            m_session.undoStack().resetClean();
            Q_EMIT reported(toQt(found.error().message + ' ' + found.error().fix));
        }
        return true;
    }
    StoredProject& disk = *found;
    const std::vector<std::string> changed = differingFiles(stored.project, disk.project);
    if (!std::ranges::all_of(changed, [&](const auto& file) { return m_putOff.contains(file); })) {
        m_session.settle();
    }
    Project edited = m_session.project();
    edited.fileName = disk.project.fileName;
    edited.unreadable = disk.project.unreadable;
    std::vector<std::string> disputed;
    for (const std::string& file : changed) {
        if (hasSameFile(edited, stored.project, file)) {
            takeProjectFile(edited, disk.project, file);
        } else if (!hasSameFile(edited, disk.project, file)) {
            disputed.push_back(file);
        }
    }
    const bool isDecided = disputed.empty() || resolve(disputed, stored, disk, edited);
    const bool hasMoved =
        std::exchange(m_isGone, false) || !differingFiles(stored.project, disk.project).empty();
    const bool hasWarnings = !disk.warnings.empty();
    append(disk.warnings, stored.warnings);
    stored = std::move(disk);
    show(edited);
    if (hasMoved) {
        // The step that was the saved one no longer is.
        if (differingFiles(stored.project, edited).empty()) {
            m_session.undoStack().setClean();
        } else {
            m_session.undoStack().resetClean();
        }
        Q_EMIT storedChanged();
    }
    if (hasWarnings) {
        Q_EMIT warned();
    }
    return isDecided;
}

bool OutsideChanges::resolve(const std::vector<std::string>& files, const StoredProject& stored,
                             StoredProject& disk, Project& edited) {
    std::map<std::string, std::uint64_t> versions;
    for (const std::string& file : files) {
        versions[file] = disk.hashes.contains(file) ? disk.hashes.at(file) : 0;
    }
    Choice choice = Choice::Later;
    if (std::exchange(m_putOff, {}) != versions) {
        Project merged = edited;
        Problems collisions;
        for (const std::string& file : files) {
            append(collisions,
                   mergeFile(stored.project, merged, disk.project, file, {.ourName = "yours"}));
        }
        choice = ask(files, collisions);
        edited = choice == Choice::Merge ? merged : edited;
    }
    for (const std::string& file : files) {
        if (choice == Choice::TakeTheirs) {
            takeProjectFile(edited, disk.project, file);
        } else if (choice == Choice::Later) {
            takeProjectFile(disk.project, stored.project, file);
            disk.hashes.erase(file);
            m_putOff = versions;
        }
    }
    return choice != Choice::Later;
}

OutsideChanges::Choice OutsideChanges::ask(const std::vector<std::string>& files,
                                           const Problems& collisions) {
    QStringList sentences;
    for (const Problem& collision : collisions) {
        sentences << toQt(collision.message);
    }
    Question question(m_window, tr("Files Changed Outside"));
    question.setWords(
        tr("Another program has changed files in which you have unsaved changes:"),
        listOfFiles(files) + "\n\n" +
            (collisions.empty()
                 ? tr("The changes do not collide, so merging keeps them all.")
                 : tr("Merging keeps the changes of both, except where they collide:") + "\n\n" +
                       shortList(sentences)));
    QPushButton* merge = question.addButton(tr("&Merge"), QMessageBox::AcceptRole);
    QPushButton* mine = question.addButton(tr("Keep Mine"), QMessageBox::DestructiveRole);
    QPushButton* theirs = question.addButton(tr("Take Theirs"), QMessageBox::DestructiveRole);
    QPushButton* later = question.addButton(tr("&Later"), QMessageBox::RejectRole);
    mine->setToolTip(tr("Your next save replaces their version of these files."));
    theirs->setToolTip(tr("Drop your changes to these files. Undo brings them back."));
    later->setToolTip(tr("Change nothing, and ask again before saving."));
    // It may open in the middle of typing, and a stray key should then lose nothing.
    const QPushButton* answer = question.ask(collisions.empty() ? merge : later, later);
    const std::array<const QPushButton*, 4> buttons{merge, mine, theirs, later};
    return static_cast<Choice>(std::ranges::find(buttons, answer) - buttons.begin());
}

void OutsideChanges::show(const Project& edited) {
    const std::vector<std::string> files = differingFiles(m_session.project(), edited);
    const Problems known = m_session.project().unreadable;
    if (!files.empty()) {
        m_session.apply(reloadLabel(), [&](Project& project) { project = edited; });
        const QUndoStack& history = m_session.undoStack();
        m_reloads.push_back({history.command(history.index() - 1), files});
        Q_EMIT reported(files.size() == 1
                            ? tr("Took in outside changes to %1.").arg(toQt(files.front()))
                            : tr("Took in outside changes to %1 files.").arg(files.size()));
    } else if (edited != m_session.project()) {
        m_session.adoptIdentity(edited);
    }
    for (const Problem& problem : edited.unreadable) {
        if (std::ranges::count(known, problem.file, &Problem::file) == 0) {
            Q_EMIT reported(
                tr("%1 has changed outside, and cannot be read.").arg(toQt(problem.file)));
        }
    }
}

bool OutsideChanges::isUndone(const Reload& reload) const {
    const QUndoStack& history = m_session.undoStack();
    for (int index = 0; index < history.index(); ++index) {
        // A step that was dropped may have left its address to another.
        if (history.command(index) == reload.step && history.text(index) == reloadLabel()) {
            return false;
        }
    }
    return true;
}

bool OutsideChanges::mayOverwrite() {
    if (!m_stored) {
        return true;
    }
    const StoredProject& stored = *m_stored;
    std::vector<std::string> files = changedOutside(m_session.project(), stored);
    if (!files.empty() && !m_session.isRunning()) {
        if (!takeInNow()) {
            return false;
        }
        files = changedOutside(m_session.project(), stored);
    }
    // Undoing one's own work leads back through any reload on the way, which is easily missed.
    for (const Reload& reload : m_reloads) {
        std::ranges::copy_if(reload.files, std::back_inserter(files), [&](const auto& file) {
            return isUndone(reload) && std::ranges::count(files, file) == 0 &&
                   !hasSameFile(m_session.project(), stored.project, file);
        });
    }
    if (!files.empty()) {
        Question question(m_window, tr("Replace Outside Changes"));
        question.setWords(tr("Saving would replace what another program has done to these files:"),
                          listOfFiles(files) + "\n\n" +
                              tr("To keep both, cancel and use Save As."));
        QPushButton* replace = question.addButton(QMessageBox::Yes);
        replace->setText(tr("&Replace"));
        QPushButton* cancel = question.addButton(QMessageBox::Cancel);
        if (question.ask(cancel, cancel) != replace) {
            return false;
        }
    }
    std::erase_if(m_reloads, [this](const Reload& reload) { return isUndone(reload); });
    return true;
}

} // namespace sandtable
