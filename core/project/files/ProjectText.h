#pragma once

#include "project/Project.h"

namespace sandtable {

inline constexpr std::string_view projectExtension = ".sandtable";

/// The text of files, by their path within the project's folder.
using ProjectText = std::map<std::string, std::string>;

/// Reads one file into `project`. Its path says what it is: "levels/yard.json".
Result<void> readProjectFile(Project& project, const std::string& path, std::string_view bytes);

/// The canonical text of every file, except those that are the same in `unchangedSince`.
ProjectText writeProject(const Project& project, const Project* unchangedSince = nullptr);

} // namespace sandtable
