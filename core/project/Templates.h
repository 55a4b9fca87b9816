#pragma once

#include "project/Project.h"

namespace sandtable {

inline constexpr std::string_view defaultTemplate = "default";
inline constexpr std::string_view emptyTemplate = "empty";

/// The files under resources/templates, by path. The build compiles them in. Each template is laid
/// over the folder "shared", and holds only the files that differ.
std::map<std::string, std::string> templateFiles();

std::vector<std::string> templateNames();
Project projectFromTemplate(std::string_view name);

} // namespace sandtable
