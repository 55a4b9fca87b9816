#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"
#include "terrain/CellGrid.h"

namespace sandtable {

/// A value as a cell of a data layer holds it: "0.25", "true", or an enum's option, in which a
/// character that a row cannot hold is written as % and two hex digits.
CellContent dataCell(const Value& value);
/// Nothing for an unpainted cell, and for one that is not of `type`.
std::optional<Value> dataValue(const CellContent& cell, const ValueType& type);

/// What is painted of one data layer on one storey.
struct DataSheet {
    /// A cell that is not of `type` counts as unpainted.
    DataSheet(Id layerId, Id storeyId, ValueType valueType, CellGrid painted);

    /// A number, 0 or 1 for a bool, or the index of an enum's option.
    std::optional<double> valueAt(Cell cell) const { return numbers[cells.paintAt(cell)]; }

    Id layer;
    Id storey; ///< Empty for the ground.
    ValueType type;
    CellGrid cells;
    std::vector<std::optional<double>> numbers; ///< By paint.
};

// The bundle's form.
DataSheet readDataSheet(const Json& json, const ValueType& type, const CellGrid& empty);
Json writeDataSheet(const DataSheet& sheet);

} // namespace sandtable
