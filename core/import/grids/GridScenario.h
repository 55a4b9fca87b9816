#pragma once

#include "base/Problem.h"
#include "terrain/CellGrid.h"

namespace sandtable {

/// One row of a Moving AI scenario file.
struct GridQuestion {
    Cell from;
    Cell to;
    double length = 0.0; ///< As published, in cells.
};

struct GridScenario {
    /// The name of its rows' map, with no folder or extension. The folders are often wrong.
    std::string map;
    int width = 0;
    int height = 0;
    std::vector<GridQuestion> questions;
};

Result<GridScenario> readGridScenario(std::string_view bytes, const std::string& file);

} // namespace sandtable
