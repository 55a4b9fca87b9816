#pragma once

#include "base/Files.h"
#include "project/Project.h"

namespace sandtable {

struct StoredProject {
    FilePath folder;
    Project project;
};

/// `path` is a project's folder or its .sandtable file. Fails only if that file cannot be read; a
/// document that cannot is listed in `Project::unreadable`.
Result<StoredProject> loadProject(const FilePath& path);

/// Writes the documents that differ from `stored`, and deletes those that are gone.
Result<void> saveProject(const Project& project, const StoredProject& stored);

/// Rewrites each file that is not canonical text, and gives the paths of those.
Result<std::vector<std::string>> formatProject(const StoredProject& stored);

/// Refuses a place where the export would replace one of the project's own files, or be taken for
/// one.
Result<void> writeExport(const FilePath& file, std::string bytes, const FilePath& projectFolder);

/// Saves into a folder that holds no project yet, and names the project after the folder.
Result<StoredProject> createProject(Project project, const FilePath& folder);

} // namespace sandtable
