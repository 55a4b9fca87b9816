#pragma once

#include "project/teamwork/Spot.h"

namespace sandtable {

// The "rows" of terrain and of layers, as tokens whose meaning does not matter here.

inline constexpr std::string_view emptyToken = ".";
using TokenRow = std::vector<std::string_view>;

struct GridSize {
    int width = 0;
    int height = 0;
    bool operator==(const GridSize&) const = default;
};

/// Zero for an absent level.
GridSize sizeOfLevel(const Json* level);
/// Whether `rows` is absent, or has exactly this many cells.
bool isGridOrAbsent(const Json* rows, GridSize size);
/// Where a level has rows of its size.
std::vector<JsonPath> gridsOf(const Json& level);

/// The text of a row of a grid. Empty if the grid is absent or ends before it.
std::string_view rowText(const Json* rows, int row);
/// Cut or filled up with nothing to `width` cells.
TokenRow expandRow(std::string_view text, int width);
std::string compressRow(const TokenRow& cells);

/// Counts cells, and says where they lie.
class CellTally {
public:
    void add(int column, int row);
    std::size_t count() const { return m_count; }
    /// "3 cells"
    std::string amount() const;
    /// "column 4, rows 2 to 9"
    std::string place() const;

private:
    std::size_t m_count = 0;
    int m_left = INT32_MAX;
    int m_right = 0;
    int m_top = INT32_MAX;
    int m_bottom = 0;
};

} // namespace sandtable
