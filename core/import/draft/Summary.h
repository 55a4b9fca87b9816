#pragma once

#include "project/Objects.h"

namespace sandtable {

struct LevelCounts {
    std::size_t blockedCells = 0;
    std::size_t tiles = 0;
    std::size_t objects = 0; ///< All that is placed, but meshes and pictures to trace.
    std::size_t triangles = 0;
};
LevelCounts countsOf(const Project& project, const Id& level);

/// A sentence for each of `documents` that is new or has changed, and one for the declarations.
std::vector<std::string> summaryOf(const Project& before, const Project& after,
                                   const std::vector<ObjectRef>& documents);

/// "1 tile", "2 tiles".
std::string countedText(std::size_t count, std::string_view noun);

} // namespace sandtable
