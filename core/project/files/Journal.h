#pragma once

#include "base/FileSteps.h"

namespace sandtable {

/// New bytes by path within a folder; nothing for a file to delete.
using FileChanges = std::map<std::string, std::optional<std::string>>;

/// Makes all the changes or none, whenever the process or the power goes.
///
/// A journal in the folder lists the files. Their new contents are then written beside them, and
/// renaming the journal decides that the save has happened. Only after that is a file replaced.
Result<void> commitChanges(const FilePath& folder, const FileChanges& changes);

/// Finishes a save that was cut short after it was decided, and clears away one that was not.
/// A file that has changed since is left alone, and named in a warning.
Result<Problems> settleInterruptedSave(const FolderLock& lock);

} // namespace sandtable
