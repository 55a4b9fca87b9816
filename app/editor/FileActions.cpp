#include "app/editor/FileActions.h"

#include "app/editor/safety/LeftWork.h"
#include "project/Templates.h"
#include "project/files/ProjectText.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Dialogs.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QToolBar>

namespace sandtable {
namespace {

/// The administrator could write anywhere, but means to change no installed sample.
bool isReadOnly(const FilePath& folder) {
    const QFileInfo info(toQt(toUtf8(fullPathOf(folder))));
    const QString installed =
        QFileInfo(QCoreApplication::applicationDirPath() + "/../share/sandtable")
            .canonicalFilePath();
    return !info.isWritable() ||
           !info.permissions().testAnyFlags(QFile::WriteOwner | QFile::WriteGroup |
                                            QFile::WriteOther) ||
           (!installed.isEmpty() && info.filePath().startsWith(installed + '/'));
}

} // namespace

FileActions::FileActions(QWidget& window, Session& session) : m_window(window), m_session(session) {
    connect(&m_outside, &OutsideChanges::reported, this, &FileActions::reported);
    connect(&m_outside, &OutsideChanges::storedChanged, &m_autosave, &Autosave::update);
    connect(&m_outside, &OutsideChanges::warned, this, &FileActions::giveWarnings);
    connect(&m_autosave, &Autosave::failed, this, [this](const QString& cause) {
        Q_EMIT reported(tr("Autosave has failed, so save soon. %1").arg(cause));
    });
}

void FileActions::addTo(QMenu& menu, QToolBar& toolBar, const QList<QAction*>& others) {
    const auto add = [&](const ActionSpec& spec, const std::function<void()>& run) {
        QAction* action = makeAction(this, spec, run);
        menu.addAction(action);
        return action;
    };
    const auto starting = [this](std::string_view name) {
        return [this, name] {
            if (mayClose()) {
                startFromTemplate(name);
            }
        };
    };
    toolBar.addAction(add({"new", tr("&New Project"), tr("Start from a room and a guard's tree."),
                           icon("new"), QKeySequence::New},
                          starting(defaultTemplate)));
    add({"newEmpty",
         tr("New E&mpty Project"),
         tr("Start with nothing painted or wired."),
         {},
         Qt::CTRL | Qt::SHIFT | Qt::Key_N},
        starting(emptyTemplate));
    toolBar.addAction(
        add({"open", tr("&Open…"), tr("Open a project."), icon("open"), QKeySequence::Open},
            [this] { askToOpen(); }));
    toolBar.addAction(
        add({"save", tr("&Save"), tr("Save the project."), icon("save"), QKeySequence::Save},
            [this] { save(); }));
    add({"saveAs",
         tr("Save &As…"),
         tr("Save the project in a new folder."),
         {},
         Qt::CTRL | Qt::SHIFT | Qt::Key_S},
        [this] { saveAsNew(); });
    menu.addSeparator();
    menu.addActions(others);
    menu.addSeparator();
    add({"quit", tr("&Quit"), {}, {}, Qt::CTRL | Qt::Key_Q}, [this] { m_window.close(); });
}

void FileActions::startFromTemplate(std::string_view name) {
    startFrom(projectFromTemplate(name));
}

void FileActions::startFrom(Project project) {
    setStored(std::nullopt);
    m_session.open(std::move(project));
}

Result<void> FileActions::open(const FilePath& path) {
    return loadProject(path).map([this](const StoredProject& stored) {
        if (isReadOnly(stored.folder)) {
            startFrom(stored.project);
            m_original = fullPathOf(stored.folder);
            Q_EMIT reported(
                tr("That folder is read-only, so this is a copy. Save asks for a place."));
            return;
        }
        setStored(stored);
        m_session.open(stored.project);
        Q_EMIT folderChosen();
    });
}

void FileActions::setStored(std::optional<StoredProject> stored) {
    m_stored = std::move(stored);
    m_original = m_stored ? fullPathOf(m_stored->folder) : FilePath();
    m_lock.hold(m_original);
    m_autosave.clear();
    m_outside.startAfresh();
}

void FileActions::offerRecovery() {
    giveWarnings();
    offerAutosaves(Offer::OfAnyProject);
}

void FileActions::giveWarnings() {
    for (const Problem& warning : m_stored ? std::exchange(m_stored->warnings, {}) : Problems()) {
        showProblem(tr("A Save Was Cut Short"), warning);
    }
    if (m_lock.takeNewsOfOtherEditor()) {
        showProblem(tr("Already Open"),
                    {.severity = Severity::Warning,
                     .message = tr("Another editor has this project open.").toStdString(),
                     .fix = tr("Each shows what the other saves, and asks if both have changed "
                               "one file. It is safest to work in only one.")
                                .toStdString(),
                     .file = toUtf8(fullPathOf(folder()))});
    }
}

void FileActions::offerAutosaves(Offer offer) {
    const FilePath own = m_stored ? fullPathOf(m_stored->folder) : FilePath();
    std::vector<LeftWork> found = LeftWork::find();
    const auto others = std::ranges::stable_partition(
        found, [&](const LeftWork& left) { return !own.empty() && left.folder() == own; });
    if (offer == Offer::OfThisProject) {
        found.erase(others.begin(), others.end());
    }
    for (LeftWork& left : found) {
        if (left.offer(m_window) && mayClose()) {
            recover(left);
            return;
        }
    }
}

void FileActions::recover(LeftWork& left) {
    const UnsavedWork& work = left.work();
    const bool isOpen = m_stored && fullPathOf(m_stored->folder) == work.folder;
    if (Result<StoredProject> stored = left.loadSaved()) {
        const Project edited = resumeUnsavedWork(work, *stored);
        setStored(*stored);
        m_session.open(stored->project);
        m_session.apply(tr("Recover Unsaved Work"), [&](Project& project) { project = edited; });
        Q_EMIT folderChosen();
        Q_EMIT reported(tr("Recovered. Save to keep it."));
    } else {
        startFrom(work.edited);
        m_session.undoStack().resetClean();
        Q_EMIT reported(tr("Recovered. Save it in a new folder to keep it."));
    }
    if (m_autosave.writeNow()) {
        left.remove();
    }
    if (isOpen) {
        m_lock.takeNewsOfOtherEditor(); // It has been given.
    }
    giveWarnings();
    m_outside.takeInNow();
}

bool FileActions::mayClose() {
    m_session.settle();
    if (m_session.undoStack().isClean()) {
        return true;
    }
    const auto answer = QMessageBox::warning(
        &m_window, tr("Unsaved Changes"), tr("Save the changes to this project?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileActions::showProblem(const QString& title, const Problem& problem) {
    showPlainMessage(
        &m_window,
        problem.severity == Severity::Error ? QMessageBox::Critical : QMessageBox::Warning, title,
        toQt(problem.file + "\n\n" + problem.placedMessage() + ' ' + problem.fix).trimmed());
}

void FileActions::askToOpen() {
    const QString file = QFileDialog::getOpenFileName(&m_window, tr("Open Project"), {},
                                                      tr("Sandtable projects (*.sandtable)"));
    if (!file.isEmpty()) {
        openAsking(toPath(file));
    }
}

void FileActions::openAsking(const FilePath& path) {
    if (!mayClose()) {
        return;
    }
    if (const Result<void> opened = open(path); !opened) {
        showProblem(tr("Cannot Open the Project"), opened.error());
        return;
    }
    giveWarnings();
    offerAutosaves(Offer::OfThisProject);
}

bool FileActions::save() {
    if (!m_stored) {
        return saveAsNew();
    }
    m_session.settle();
    if (!m_outside.mayOverwrite()) {
        return false;
    }
    if (const Result<void> done = saveProject(m_session.project(), *m_stored); !done) {
        showSaveProblem(done.error());
        return false;
    }
    if (m_stored->project.unreadable != m_session.project().unreadable) {
        m_session.adoptIdentity(m_stored->project);
    }
    m_session.undoStack().setClean();
    Q_EMIT reported(tr("Saved."));
    Q_EMIT saved();
    return true;
}

void FileActions::showSaveProblem(Problem problem) {
    if (problem.fix.empty()) {
        problem.fix = tr("The files on disk are as they were, and your changes are still here. "
                         "Try again, or use Save As.")
                          .toStdString();
    }
    showProblem(tr("Cannot Save the Project"), problem);
}

bool FileActions::saveAsNew() {
    m_session.settle();
    QFileDialog dialog(&m_window, tr("Save the Project in a New Folder"), tr("My Game"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.setLabelText(QFileDialog::FileName, tr("New folder:"));
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    QString folder = dialog.selectedFiles().front();
    if (folder.endsWith(toQt(projectExtension))) {
        folder.chop(std::ssize(projectExtension));
    }
    const Result<StoredProject> created =
        createProject(m_session.project(), toPath(folder), m_original);
    if (!created) {
        showSaveProblem(created.error());
        return false;
    }
    setStored(*created);
    m_session.adoptIdentity(created->project);
    m_session.undoStack().setClean();
    Q_EMIT folderChosen();
    Q_EMIT reported(tr("Saved in %1.").arg(folder));
    return true;
}

} // namespace sandtable
