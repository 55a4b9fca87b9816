#include "tests/bench/OctileAStar.h"

#include "tests/support/Rooms.h"

#include <numbers>

namespace sandtable {

OctileAStar::OctileAStar(const Terrain& terrain)
    : m_stride(terrain.cells().width() + 2),
      m_open(static_cast<std::size_t>(m_stride) * (terrain.cells().height() + 2)),
      m_nodes(m_open.size()) {
    for (Cell cell; cell.row < terrain.cells().height(); ++cell.row) {
        for (cell.column = 0; cell.column < terrain.cells().width(); ++cell.column) {
            m_open[indexOf(cell)] = isOpen(terrain, cell) ? 1 : 0;
        }
    }
}

inline void OctileAStar::reach(int next, int parent, double cost, int column, int row) {
    Node& node = m_nodes[next];
    if (node.stamp > m_stamp || (node.stamp == m_stamp && cost >= node.cost - 1e-9)) {
        return;
    }
    node = {cost, parent, m_stamp};
    const int across = std::abs(column - m_goal.column);
    const int down = std::abs(row - m_goal.row);
    const double left =
        std::max(across, down) + ((std::numbers::sqrt2 - 1) * std::min(across, down));
    m_heap.push_back({static_cast<float>(cost + left), static_cast<float>(left), next});
    std::ranges::push_heap(m_heap, std::less());
}

double OctileAStar::findLength(Cell from, Cell to) {
    m_stamp += 2;
    m_goal = to;
    m_heap.clear();
    reach(indexOf(from), -1, 0, from.column, from.row);
    while (!m_heap.empty()) {
        std::ranges::pop_heap(m_heap, std::less());
        const int cell = m_heap.back().cell;
        m_heap.pop_back();
        if (std::exchange(m_nodes[cell].stamp, m_stamp + 1) != m_stamp) {
            continue;
        }
        const double cost = m_nodes[cell].cost;
        if (cell == indexOf(to)) {
            m_path.clear();
            for (int step = cell; step >= 0; step = m_nodes[step].parent) {
                m_path.push_back(step);
            }
            return cost;
        }
        const int column = (cell % m_stride) - 1;
        const int row = (cell / m_stride) - 1;
        for (const auto& [across, down] :
             {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
            const int next = cell + across + (down * m_stride);
            if ((m_open[next] & m_open[cell + across] & m_open[cell + (down * m_stride)]) != 0) {
                reach(next, cell, cost + (across != 0 && down != 0 ? std::numbers::sqrt2 : 1.0),
                      column + across, row + down);
            }
        }
    }
    throw std::runtime_error("The baseline found no path.");
}

} // namespace sandtable
