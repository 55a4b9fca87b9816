#pragma once

#include "base/Files.h"
#include "project/Objects.h"
#include "sim/plugins/Plugin.h"

namespace sandtable {

/// Declares the plugin's scripts and nodes, so that the project can be edited without it. Those of
/// the same names are brought up to date, and keep the values that still fit.
void adoptPlugin(Project& project, const Plugin& plugin);

/// Adds the library to the project's list, by its path from `folder` and without its ending.
void listPlugin(Project& project, const FilePath& folder, const FilePath& library);

/// The libraries that the project lists, whether or not they exist.
std::vector<FilePath> listedPlugins(const Project& project, const FilePath& folder);

} // namespace sandtable
