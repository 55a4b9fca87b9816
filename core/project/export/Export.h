#pragma once

#include "base/Files.h"
#include "project/compile/Compile.h"

namespace sandtable {

/// The project's own fields of `exportDescriptor`.
Fields exportSettingsOf(const Project& project);

struct ExportFiles {
    std::map<FilePath, std::string> files;
    Problems warnings;
};

/// The bundle as `settings` want it, at `file`, and all that they want beside it. The same input
/// always gives the same bytes.
ExportFiles exportFiles(Bundle bundle, const Fields& settings, const FilePath& file);

/// Writes all of those, or none. They may not go among the project's own files.
Result<ExportFiles> writeExportFiles(const Bundle& bundle, const Fields& settings,
                                     const FilePath& file, const FilePath& projectFolder);

} // namespace sandtable
