#pragma once

#include <map>
#include <string>

namespace sandtable {

/// JSON Schemas for the bundle and for each kind of project file, by their file names. They check
/// shapes, types and ranges, and not whether references and expressions make sense.
std::map<std::string, std::string> schemaFiles();

} // namespace sandtable
