#pragma once

#include "project/files/UnsavedWork.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QLockFile>

class QWidget;

namespace sandtable {

/// The autosave of an editor that is no longer running. No other editor offers it meanwhile.
class LeftWork {
    Q_DECLARE_TR_FUNCTIONS(LeftWork)

public:
    /// The newest first. Those that hold nothing that is not saved are removed.
    static std::vector<LeftWork> find();

    /// Empty for a project that was never saved.
    FilePath folder() const { return m_work ? m_work->folder : FilePath(); }
    /// True if the designer wants it back. They may also discard it, or leave it for later.
    bool offer(QWidget& window);
    /// Only if it was wanted back.
    const UnsavedWork& work() const { return m_work.value(); }
    /// The project as its folder has it now.
    Result<StoredProject> loadSaved() const;
    void remove();

private:
    bool isSavedAfterAll() const;
    QString describe() const;

    FilePath m_place;
    std::unique_ptr<QLockFile> m_lock;
    QDateTime m_time;
    Result<UnsavedWork> m_work;
};

} // namespace sandtable
