#pragma once

#include <string>
#include <string_view>

namespace sandtable {

inline constexpr std::string_view gitAttributesFile = ".gitattributes";

/// `existing`, with the lines that it lacks for git to diff and merge a project's documents with
/// the drivers called "sandtable".
std::string withGitAttributes(std::string existing);

} // namespace sandtable
