#pragma once

#include "base/Files.h"

#include <QLockFile>

#include <memory>

namespace sandtable {

/// A folder of the user's for the editor's own files, away from any project.
FilePath editorDataFolder(std::string_view name);
/// The same for every way of naming a folder.
FilePath fullPathOf(const FilePath& folder);
/// Null if a living editor holds it. That of an editor that has died is taken over.
std::unique_ptr<QLockFile> takeLock(const FilePath& file);

/// Lets editors know that they have the same project open. It keeps none of them out.
class EditorLock {
public:
    /// In place of the folder before. Empty for none.
    void hold(const FilePath& folder);
    /// True once after `hold`, if another editor had the folder then.
    bool takeNewsOfOtherEditor() { return std::exchange(m_foundOther, false); }

private:
    std::unique_ptr<QLockFile> m_lock;
    bool m_foundOther = false;
};

} // namespace sandtable
