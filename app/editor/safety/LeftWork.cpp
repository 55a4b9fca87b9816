#include "app/editor/safety/LeftWork.h"

#include "app/editor/safety/Autosave.h"
#include "app/editor/safety/EditorLock.h"
#include "app/editor/safety/Question.h"
#include "project/files/ProjectText.h"
#include "project/teamwork/Diff.h"
#include "widgets/common/QtText.h"

#include <QDir>
#include <QLocale>

namespace sandtable {

std::vector<LeftWork> LeftWork::find() {
    std::vector<LeftWork> found;
    const QDir autosaves(toQt(toUtf8(autosavesFolder())));
    for (const QFileInfo& entry :
         autosaves.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        LeftWork left;
        left.m_place = toPath(entry.filePath());
        left.m_time = entry.lastModified();
        left.m_lock = takeLock(lockOfAutosave(left.m_place));
        if (!left.m_lock) {
            continue;
        }
        left.m_work = readUnsavedWork(left.m_place);
        const bool isEmpty = left.m_place.extension() == removedAutosaveExtension ||
                             (!left.m_work && left.m_work.error().code == "file.missing");
        if (isEmpty || left.isSavedAfterAll()) {
            left.remove();
        } else {
            found.push_back(std::move(left));
        }
    }
    // Those of editors that died with everything saved.
    for (const QFileInfo& entry : autosaves.entryInfoList({"*.lock"}, QDir::Files)) {
        takeLock(toPath(entry.filePath()));
    }
    return found;
}

Result<StoredProject> LeftWork::loadSaved() const {
    if (folder().empty()) {
        return failure({.code = "file.missing"});
    }
    const FilePath settings = folder() / pathFromUtf8(m_work->edited.fileName);
    std::error_code error;
    return loadProject(std::filesystem::exists(settings, error) ? settings : folder());
}

bool LeftWork::isSavedAfterAll() const {
    const Result<StoredProject> stored = loadSaved();
    return stored &&
           std::ranges::all_of(differingFiles(m_work->saved, m_work->edited),
                               [&](const std::string& file) {
                                   return hasSameFile(stored->project, m_work->edited, file) &&
                                          !stored->project.isUnreadable(file);
                               });
}

QString LeftWork::describe() const {
    const QString time = QLocale().toString(m_time, QLocale::ShortFormat);
    if (folder().empty()) {
        return tr("It has never been saved, and was last changed on %1.").arg(time);
    }
    QStringList changes;
    for (const Change& change : diffProjects(m_work->saved, m_work->edited)) {
        changes << toQt(change.message);
    }
    return tr("It is in %1, and was last changed on %2.").arg(toQt(toUtf8(folder())), time) +
           "\n\n" + shortList(changes);
}

bool LeftWork::offer(QWidget& window) {
    Question question(window, tr("Recover Unsaved Work"));
    QPushButton* recover = nullptr;
    if (m_work) {
        question.setWords(tr("The editor ended while \"%1\" had unsaved changes.")
                              .arg(toQt(m_work->edited.settings->name)),
                          describe());
        recover = question.addButton(tr("&Recover"), QMessageBox::AcceptRole);
    } else {
        question.setWords(tr("The editor ended with unsaved changes, which cannot be read."),
                          tr("%1 What is left of them is in %2.")
                              .arg(toQt(m_work.error().message), toQt(toUtf8(m_place))));
    }
    const QPushButton* discard = question.addButton(tr("Discard"), QMessageBox::DestructiveRole);
    QPushButton* later = question.addButton(tr("&Later"), QMessageBox::RejectRole);
    const QPushButton* answer = question.ask(m_work ? recover : later, later);
    if (answer == discard) {
        remove();
    }
    return answer == recover;
}

void LeftWork::remove() {
    removeAutosave(m_place);
}

} // namespace sandtable
