#include "app/editor/safety/EditorLock.h"

#include "base/Hash.h"
#include "widgets/common/QtText.h"

#include <QDir>
#include <QStandardPaths>

namespace sandtable {

FilePath editorDataFolder(std::string_view name) {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / name;
}

FilePath fullPathOf(const FilePath& folder) {
    std::error_code error;
    const FilePath full = std::filesystem::absolute(folder / ".", error);
    // The extra part makes a folder that is gone end in a separator like one that is there.
    return (std::filesystem::weakly_canonical(full, error) / ".").lexically_normal().parent_path();
}

std::unique_ptr<QLockFile> takeLock(const FilePath& file) {
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    auto lock = std::make_unique<QLockFile>(toQt(toUtf8(file)));
    // Otherwise a lock counts as stale once it is half a minute old.
    lock->setStaleLockTime(0);
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

void EditorLock::hold(const FilePath& folder) {
    m_lock.reset();
    m_foundOther = false;
    if (folder.empty()) {
        return;
    }
    // A lock each, so that a third editor still learns of the second once the first has closed.
    const FilePath locks = editorDataFolder("open");
    const std::string prefix = std::to_string(hashOf(toUtf8(folder))) + '-';
    const std::string own = prefix + Id::random().text() + ".lock";
    m_lock = takeLock(locks / own);
    for (const QString& name : QDir(toQt(toUtf8(locks))).entryList({"*.lock"}, QDir::Files)) {
        // Trying those of other projects too clears away the stale ones.
        if (name != toQt(own) && !takeLock(locks / toPath(name)) && name.startsWith(toQt(prefix))) {
            m_foundOther = true;
        }
    }
}

} // namespace sandtable
