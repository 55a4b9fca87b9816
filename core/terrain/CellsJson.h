#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"
#include "terrain/Storey.h"

namespace sandtable {

/// Reads the "width" and "height" of a level, in a project or a bundle, as an empty grid. `storeys`
/// is the list or table of those beside the ground, if there is one.
CellGrid readGridSize(const Json& level, const Json* storeys);
/// Fails unless `rows` has one entry for each row of `cells`.
const Json::Array& rowsFor(const CellGrid& cells, const Json& rows);

/// The bundle's form: "width", "height", and "storeys" with the ground first.
std::vector<Storey> readStoreys(const Json& json, const std::vector<Record>& materials);
Json writeStoreys(const std::vector<Storey>& storeys);

} // namespace sandtable
