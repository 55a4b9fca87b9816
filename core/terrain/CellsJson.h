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

// A bundle's "rows": pairs of a count and an index into a list of kinds, or -1 for nothing.
CellGrid readNumberedRows(const Json& rows, const std::vector<CellContent>& kinds, CellGrid empty);
struct NumberedRows {
    /// As they are met, so that the order of painting leaves no trace.
    std::vector<CellContent> kinds;
    Json::Array rows;
};
NumberedRows numberRows(const CellGrid& cells);
/// The list of kinds under `key`, unless it has too many.
const Json& kindsAt(const Json& object, std::string_view key);

/// The bundle's form: "width", "height", and "storeys" with the ground first.
std::vector<Storey> readStoreys(const Json& json, const std::vector<Record>& materials);
Json writeStoreys(const std::vector<Storey>& storeys);

} // namespace sandtable
