/// Grid search, for a game to call alone. Link `sandtable::agents`.
#pragma once

#include "sandtable/types.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sandtable::grid {

struct Cell {
    int column = 0;
    int row = 0;

    bool operator==(const Cell&) const = default;
};

/// Which diagonal steps there are.
enum class Diagonals : std::uint8_t {
    None,
    PastNoCorner, ///< Both cells beside the step must be open.
    PastOneCorner,
    Always
};

struct Way {
    std::vector<Cell> corners; ///< With both ends. Empty if there is no way.
    double cost = 0.0;         ///< A step costs its length times the mean cost of its two cells.
    bool isComplete = false;
};

/// Cheapest paths on a grid. It prepares itself on the first search, and later ones are far faster
/// than plain A*. One thread at a time may use it.
class ST_API Paths {
public:
    /// `costs` go row by row: 0 for a wall, and 1 for plain floor. It throws std::invalid_argument
    /// for more than 4096 cells a side or 4096 different costs, or for a cost that is out of range.
    Paths(int width, int height, std::span<const double> costs,
          Diagonals diagonals = Diagonals::PastNoCorner);
    Paths(Paths&& other) noexcept;
    Paths& operator=(Paths&& other) noexcept;
    ~Paths();

    /// With `orNearest`, a goal that cannot be reached gives the way to the nearest cell that can.
    Way find(Cell from, Cell to, bool orNearest = false);

private:
    struct Search;
    std::unique_ptr<Search> m_search;
};

} // namespace sandtable::grid
