#pragma once

#include "project/teamwork/FileVersion.h"

namespace sandtable {

/// How far a level's contents have moved because it was resized at its left or top. Zero unless
/// both versions are a level.
Cell findShift(const FileVersion& before, const FileVersion& after);

/// With cells added at the level's left and top, or cut off there. Nothing if it cannot have that
/// size.
std::optional<Project> withLevelShifted(Project project, const Id& level, Cell shift);

} // namespace sandtable
