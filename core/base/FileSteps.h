#pragma once

#include "base/Files.h"

namespace sandtable {

// The steps of replacing a file, for those who replace several as one.

/// `path` with its links followed. Refuses what a rename should not replace: a folder, a device or
/// a read-only file.
Result<FilePath> placeToWrite(const FilePath& path);

/// Writes and flushes `staged`, with the permissions of `path`, which problems name.
Result<void> stageFile(const FilePath& path, const FilePath& staged, std::string_view bytes);

/// Makes the names in a folder outlast a power cut, where the file system can.
void flushFolder(const FilePath& folder);

/// Waits until no other holder, in any process, has the folder. It leaves nothing on disk, and ends
/// with its process. It does nothing where folders cannot be locked, as on Windows.
class FolderLock {
public:
    explicit FolderLock(const FilePath& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    const FilePath& folder() const { return m_folder; }

private:
    FilePath m_folder;
    int m_descriptor = -1;
};

} // namespace sandtable
