#pragma once

#include "project/Project.h"

namespace sandtable {

inline constexpr std::string_view defaultTemplate = "default";
/// Every other template is laid over this one, and holds only the files that differ.
inline constexpr std::string_view emptyTemplate = "empty";

/// The files under resources/templates, by path. The build compiles them in.
std::map<std::string, std::string> templateFiles();

std::vector<std::string> templateNames();
Project projectFromTemplate(std::string_view name);

} // namespace sandtable
