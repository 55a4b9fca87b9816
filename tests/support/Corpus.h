#pragma once

#include "base/Files.h"

#include <cstdlib>

namespace sandtable {

/// Real files from other tools, which are not part of the project. The folder may be absent.
inline FilePath corpusFolder() {
    const char* chosen = std::getenv("SANDTABLE_CORPUS");
    return chosen != nullptr ? pathFromUtf8(chosen)
                             : pathFromUtf8(SANDTABLE_SOURCE_DIR) / ".." / "shared" / "corpus";
}

struct CorpusGrid {
    FilePath map;
    FilePath scenario;
};

/// The Moving AI maps, largest first.
inline std::vector<CorpusGrid> corpusGrids() {
    std::vector<CorpusGrid> grids;
    const FilePath folder = corpusFolder() / "movingai";
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(folder / "maps", absent)) {
        if (entry.path().extension() == ".map") {
            grids.push_back(
                {entry.path(), (folder / "scenarios" /
                                entry.path().lexically_relative(folder / "maps")) += ".scen"});
        }
    }
    std::ranges::sort(grids, std::greater(), [](const CorpusGrid& grid) {
        return std::pair(file_size(grid.map), grid.map);
    });
    return grids;
}

} // namespace sandtable
