#pragma once

#include "base/Math.h"

#include <vector>

namespace sandtable {

/// Finds the points near a place on the ground. It is rebuilt whole when they move, in time and
/// memory that follow their number: where they are spread wide, distant cells share a bucket.
class SpatialGrid {
public:
    void clear() { m_added.clear(); }
    void add(std::uint32_t index, const Vec2& position) { m_added.push_back({position, index}); }
    /// Call between the last add and the first query. It gives each point a slot: by rows of
    /// cells, and within a cell as they were added.
    void sort(double cellSize);

    std::size_t size() const { return m_sorted.size(); }
    std::uint32_t indexAt(std::size_t slot) const { return m_sorted[slot].index; }
    /// Calls `visit(begin, end)` for runs of slots, which hold all points within `radius` of
    /// `centre` once each, among others.
    template <class Visit>
    void forEachRun(const Vec2& centre, double radius, const Visit& visit) const;
    /// Replaces `found` with every index in the square that reaches `radius` from `centre`.
    void query(const Vec2& centre, double radius, std::vector<std::uint32_t>& found) const;

private:
    struct Entry {
        Vec2 position;
        std::uint32_t index = 0;
        std::uint32_t bucket = 0;
    };

    /// Held within the cells that have points. What is not a number is in the first.
    glm::uvec2 cellOf(const Vec2& point) const {
        const Vec2 cell = (point - m_origin) * m_cellsPerMetre;
        return {static_cast<std::int32_t>(std::min(cell.x > 0 ? cell.x : 0.0, m_lastCell.x)),
                static_cast<std::int32_t>(std::min(cell.y > 0 ? cell.y : 0.0, m_lastCell.y))};
    }

    std::vector<Entry> m_added;
    std::vector<Entry> m_sorted;
    std::vector<std::uint32_t> m_firstSlots{0, 0}; ///< By bucket, and then the count.
    Vec2 m_origin{};
    Vec2 m_lastCell{};
    double m_cellsPerMetre = 1.0;
    // Of buckets. Both are powers of two.
    std::uint32_t m_columns = 1;
    std::uint32_t m_rows = 1;
};

template <class Visit>
void SpatialGrid::forEachRun(const Vec2& centre, double radius, const Visit& visit) const {
    const glm::uvec2 first = cellOf(centre - radius);
    const glm::uvec2 last = cellOf(centre + radius);
    const std::uint32_t begin = first.x & (m_columns - 1);
    const std::uint32_t end = begin + std::min(last.x - first.x + 1, m_columns);
    const std::uint32_t rows = std::min(last.y - first.y + 1, m_rows);
    for (std::uint32_t row = first.y; row < first.y + rows; ++row) {
        const std::uint32_t* slots = &m_firstSlots[std::size_t{row & (m_rows - 1)} * m_columns];
        visit(slots[begin], slots[std::min(end, m_columns)]);
        if (end > m_columns) {
            visit(slots[0], slots[end - m_columns]);
        }
    }
}

} // namespace sandtable
