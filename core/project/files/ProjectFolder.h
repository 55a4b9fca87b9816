#pragma once

#include "project/Project.h"
#include "project/files/Journal.h"

namespace sandtable {

struct StoredProject {
    FilePath folder;
    Project project;
    /// A hash of each file as it was read or written, by its path within the folder.
    std::map<std::string, std::uint64_t> hashes;
    /// About a save that had been cut short, and was finished on loading.
    Problems warnings;
};

/// `path` is a project's folder or its .sandtable file. Fails only if that file cannot be read; a
/// document that cannot is listed in `Project::unreadable`.
Result<StoredProject> loadProject(const FilePath& path);

/// The project as its folder has it now. Only files that differ from `known` are parsed. One that
/// has become unreadable, the settings included, is listed as such and keeps its last contents.
Result<StoredProject> reloadProject(const StoredProject& known);

/// The documents, pictures and sounds in a project's folder, by their paths within it.
Result<std::vector<std::string>> listProjectFiles(const FilePath& folder);

/// Whether `path` is a .sandtable file, or a folder with one.
bool holdsProject(const FilePath& path);

/// The files that a save would replace or delete, and that something else has written or deleted
/// meanwhile, or that cannot be read.
std::vector<std::string> changedOutside(const Project& project, const StoredProject& stored);

/// What turns the files of `before`, or an empty folder, into those of `project`.
FileChanges changesSince(const Project* before, const Project& project);

/// Writes the files that differ from `stored` and deletes those that are gone, all or none, and
/// brings `stored` up to date. If the project has vanished from its folder, it is put back.
Result<void> saveProject(const Project& project, StoredProject& stored);

/// Rewrites each file that is not canonical text, and gives the paths of those.
Result<std::vector<std::string>> formatProject(const StoredProject& stored);

/// Writes the file, unless `refuseAmongSources` fails.
Result<void> writeExport(const FilePath& file, std::string bytes, const FilePath& projectFolder);
/// Fails for a file that would replace one of the project's own, or be taken for one.
Result<void> refuseAmongSources(const FilePath& file, const FilePath& projectFolder);

/// Saves into a folder that holds no project yet, and names the project after the folder. From
/// `original`, the folder that it was in, come its other assets and its unreadable files.
Result<StoredProject> createProject(Project project, const FilePath& folder,
                                    const FilePath& original = {});

} // namespace sandtable
