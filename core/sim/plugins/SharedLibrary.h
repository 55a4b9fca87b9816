#pragma once

#include "base/Files.h"

#include <memory>

namespace sandtable {

#ifdef _WIN32
inline constexpr const char* libraryEnding = ".dll";
#else
inline constexpr const char* libraryEnding = ".so"; // CMake's for a module, on macOS too.
#endif

/// Loads what the file holds now, even if an earlier build of it is still loaded. The error is the
/// system's own words.
tl::expected<std::shared_ptr<void>, std::string> openLibrary(const FilePath& file);

/// Null if there is none.
void* findSymbol(void* library, const char* name);

} // namespace sandtable
