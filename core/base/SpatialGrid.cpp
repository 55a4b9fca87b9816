#include "base/SpatialGrid.h"

#include <algorithm>

namespace sandtable {
namespace {

std::int32_t bucketOf(double coordinate) {
    constexpr double bucketSize = 4.0;
    const double bounded = std::clamp(coordinate, -maxCoordinate, maxCoordinate);
    return static_cast<std::int32_t>(std::floor(bounded / bucketSize));
}

} // namespace

void SpatialGrid::add(std::uint32_t index, const Vec3& position) {
    m_entries.push_back({bucketOf(position.z), bucketOf(position.x), index});
}

void SpatialGrid::sort() {
    std::ranges::sort(m_entries);
}

void SpatialGrid::query(const Vec3& centre, double radius,
                        std::vector<std::uint32_t>& found) const {
    found.clear();
    const std::int32_t firstColumn = bucketOf(centre.x - radius);
    const std::int32_t lastColumn = bucketOf(centre.x + radius);
    const std::int32_t lastRow = bucketOf(centre.z + radius);
    for (std::int32_t row = bucketOf(centre.z - radius); row <= lastRow; ++row) {
        auto entry = std::ranges::lower_bound(m_entries, Entry{row, firstColumn, 0});
        for (; entry != m_entries.end() && entry->row == row && entry->column <= lastColumn;
             ++entry) {
            found.push_back(entry->index);
        }
    }
}

} // namespace sandtable
