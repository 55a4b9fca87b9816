#pragma once

#include "project/files/ProjectFolder.h"

namespace sandtable {

/// What an autosave holds.
struct UnsavedWork {
    FilePath folder; ///< The project's. Empty if it was never saved.
    Project saved;
    Project edited;
};

/// Makes `place` a project folder that holds `work.edited`, with a note of how that differs from
/// what was saved. Only files that differ from `alreadyThere` are written.
Result<void> writeUnsavedWork(const FilePath& place, const UnsavedWork& work,
                              const Project* alreadyThere);
/// Fails with "file.missing" if no autosave was ever completed there.
Result<UnsavedWork> readUnsavedWork(const FilePath& place);

/// Gives the project in `stored`, just loaded, with the unsaved edits. An edited file that has
/// changed on disk meanwhile goes back in `stored` to what the edits began from, and so shows as
/// changed outside.
Project resumeUnsavedWork(const UnsavedWork& work, StoredProject& stored);

} // namespace sandtable
