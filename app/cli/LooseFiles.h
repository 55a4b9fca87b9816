#pragma once

#include "base/Files.h"
#include "project/Project.h"

namespace sandtable {

/// Versions of one document, each in a project of its own.
struct LooseVersions {
    std::string file; ///< The document's path in those projects.
    std::vector<Project> projects;
};

/// Reads files whose names say nothing, as git hands them over. What they hold says what kind of
/// document they are; an empty one, or /dev/null, is a version without the document.
/// `realPath`, if it lies in a project, says so too, and that project lends its names.
Result<LooseVersions> readLooseVersions(const std::vector<std::string>& files,
                                        const std::string& realPath);

} // namespace sandtable
