#pragma once

#include "base/Id.h"

#include <compare>
#include <cstdint>
#include <optional>

namespace sandtable {

/// East is +x and south is +z.
enum class Side : std::uint8_t { East, South, West, North };

/// All that is painted in one cell. Heights are in metres. The default is a cell with nothing in
/// it.
struct CellContent {
    static constexpr double highest = 1000.0;

    Id material;
    double floor = 0.0; ///< Above the storey's elevation. Of a ramp, at its low side.
    double rise = 0.0;  ///< How much higher the floor is at the side `uphill`. Not negative.
    Side uphill = Side::East;
    std::optional<double> wall; ///< In place of the material's height.

    bool isEmpty() const { return material.empty(); }
    auto operator<=>(const CellContent&) const = default;
};

/// Whether a material's id can stand in a cell's text.
bool fitsInCellText(std::string_view materialId);

/// As a row in a file has it: "floor", "floor@1.5", "floor@1/e0.5", "wall^1.2", or "." for nothing.
std::string toText(const CellContent& content);
/// Nothing if it is not such a text, or a height is out of range.
std::optional<CellContent> parseCellContent(std::string_view text);

} // namespace sandtable
