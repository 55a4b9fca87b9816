#pragma once

#include "base/Files.h"

namespace sandtable {

// A project that has been on a system which ignores case may have "Levels/yard.JSON". In memory its
// folders and extensions are in lower case all the same.

/// `path` as it is spelled in `folder`; or if there is no such file, as it would be.
std::string spellingOnDisk(const FilePath& folder, const std::string& path);

/// In any case. `extension` is in lower case.
bool hasExtension(const FilePath& file, std::string_view extension);

} // namespace sandtable
