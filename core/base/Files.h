#pragma once

#include "base/Problem.h"

#include <filesystem>
#include <map>

namespace sandtable {

using FilePath = std::filesystem::path;

FilePath pathFromUtf8(std::string_view text);
std::string toUtf8(const FilePath& path);

Result<std::string> readFile(const FilePath& path);

/// Replaces each file whole or not at all: temporary file, flush, rename. Nothing is renamed until
/// everything is written, so a full disk leaves all the old files in place.
Result<void> writeFiles(const std::map<FilePath, std::string>& files);
Result<void> writeFile(const FilePath& path, std::string bytes);

} // namespace sandtable
