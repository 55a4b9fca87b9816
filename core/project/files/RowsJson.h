#pragma once

#include "base/Json.h"
#include "terrain/CellGrid.h"

namespace sandtable {

/// Reads the "rows" of `object` into a copy of `empty`.
CellGrid readRows(const Json& object, CellGrid empty);
/// A row names its materials rather than numbering them, so that rows merge line by line.
Json writeRows(const CellGrid& cells);

} // namespace sandtable
