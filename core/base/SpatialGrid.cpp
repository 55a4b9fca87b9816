#include "base/SpatialGrid.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace sandtable {

void SpatialGrid::sort(double cellSize) {
    Vec2 low(std::numeric_limits<double>::max());
    Vec2 high = -low;
    for (const Entry& entry : m_added) {
        low = glm::min(low, entry.position);
        high = glm::max(high, entry.position);
    }
    m_origin = low;
    m_cellsPerMetre = 1 / std::max(cellSize, 1e-3);
    m_lastCell = Vec2(1 << 30);
    const glm::uvec2 last = cellOf(high);
    m_lastCell = last;
    m_columns = std::bit_ceil(last.x + 1);
    m_rows = std::bit_ceil(last.y + 1);
    while (std::size_t{m_columns} * m_rows > (8 * m_added.size()) + 16) {
        (m_columns > m_rows ? m_columns : m_rows) /= 2;
    }

    m_firstSlots.assign((std::size_t{m_columns} * m_rows) + 1, 0);
    for (Entry& entry : m_added) {
        const glm::uvec2 cell = cellOf(entry.position);
        entry.bucket = ((cell.y & (m_rows - 1)) * m_columns) + (cell.x & (m_columns - 1));
        ++m_firstSlots[entry.bucket];
    }
    std::partial_sum(m_firstSlots.begin(), m_firstSlots.end(), m_firstSlots.begin());
    m_sorted.resize(m_added.size());
    for (std::size_t place = m_added.size(); place-- > 0;) {
        m_sorted[--m_firstSlots[m_added[place].bucket]] = m_added[place];
    }
}

void SpatialGrid::query(const Vec2& centre, double radius,
                        std::vector<std::uint32_t>& found) const {
    found.clear();
    forEachRun(centre, radius, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            const Vec2 apart = glm::abs(m_sorted[slot].position - centre);
            if (std::max(apart.x, apart.y) <= radius) {
                found.push_back(m_sorted[slot].index);
            }
        }
    });
}

} // namespace sandtable
