#include "app/editor/safety/Autosave.h"

#include "app/editor/safety/EditorLock.h"
#include "widgets/common/QtText.h"

namespace sandtable {

Autosave::Autosave(Session& session, const std::optional<StoredProject>& stored)
    : m_session(session), m_stored(stored), m_place(autosavesFolder() / Id::random().text()) {
    m_worker.setMaxThreadCount(1);
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::seconds(3));
    connect(&m_delay, &QTimer::timeout, this, [this] {
        if (m_worker.activeThreadCount() > 0) {
            m_delay.start();
        } else {
            write();
        }
    });
    connect(&session, &Session::projectChanged, this, &Autosave::update);
    connect(&session.undoStack(), &QUndoStack::cleanChanged, this, &Autosave::update);
}

Autosave::~Autosave() {
    // With an exception on its way out of main, nobody has been asked about the work.
    if (std::uncaught_exceptions() == 0) {
        clear();
    }
    m_worker.waitForDone();
}

void Autosave::update() {
    if (m_session.undoStack().isClean()) {
        clear();
    } else if (!m_delay.isActive()) {
        // It is not put off by further edits, or steady work would never be written.
        m_delay.start();
    }
}

void Autosave::write() {
    if (!m_lock) {
        m_lock = takeLock(lockOfAutosave(m_place));
    }
    m_isBegun = true;
    UnsavedWork work{.edited = m_session.project()};
    if (m_stored) {
        work.folder = fullPathOf(m_stored->folder);
        work.saved = m_stored->project;
    }
    m_worker.start([this, work] {
        const std::optional<Project> before = std::exchange(m_written, std::nullopt);
        const bool goesOn = before && before->fileName == work.edited.fileName;
        if (before && !goesOn) {
            removeAutosave(m_place);
        }
        const Result<void> written = writeUnsavedWork(m_place, work, goesOn ? &*before : nullptr);
        if (written) {
            m_written = work.edited;
            return;
        }
        m_written = goesOn ? before : std::nullopt;
        QMetaObject::invokeMethod(this, [this, cause = toQt(written.error().message)] {
            Q_EMIT failed(cause);
            update();
        });
    });
}

bool Autosave::writeNow() {
    m_delay.stop();
    write();
    m_worker.waitForDone();
    return m_written == m_session.project();
}

void Autosave::clear() {
    m_delay.stop();
    if (std::exchange(m_isBegun, false)) {
        m_worker.start([this] {
            m_written.reset();
            removeAutosave(m_place);
        });
    }
}

FilePath autosavesFolder() {
    return editorDataFolder("autosaves");
}

FilePath lockOfAutosave(const FilePath& place) {
    return FilePath(place).replace_extension(".lock");
}

void removeAutosave(const FilePath& place) {
    const FilePath removed = FilePath(place).replace_extension(removedAutosaveExtension);
    std::error_code error;
    std::filesystem::rename(place, removed, error);
    std::filesystem::remove_all(removed, error);
}

} // namespace sandtable
