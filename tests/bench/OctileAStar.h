#pragma once

#include "terrain/Terrain.h"

namespace sandtable {

/// The usual A* on a grid: a binary heap, stamped nodes, the octile estimate, and no corner cut.
class OctileAStar {
public:
    explicit OctileAStar(const Terrain& terrain);

    /// In cells. Throws if there is no path.
    double findLength(Cell from, Cell to);

private:
    struct Node {
        double cost = 0;
        int parent = 0;
        std::uint32_t stamp = 0; ///< Even while open, odd once closed.
    };
    struct Waiting {
        float total;
        float left;
        int cell;
        bool operator<(const Waiting& other) const {
            return std::tie(total, left) > std::tie(other.total, other.left);
        }
    };

    int indexOf(Cell cell) const { return ((cell.row + 1) * m_stride) + cell.column + 1; }
    void reach(int next, int parent, double cost, int column, int row);

    int m_stride;
    std::vector<std::uint8_t> m_open; ///< With a closed rim, so that no step needs a bounds check.
    std::vector<Node> m_nodes;
    std::vector<Waiting> m_heap;
    std::vector<int> m_path;
    std::uint32_t m_stamp = 0;
    Cell m_goal;
};

} // namespace sandtable
