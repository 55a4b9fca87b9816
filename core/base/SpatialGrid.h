#pragma once

#include "base/Math.h"

#include <compare>
#include <cstdint>
#include <vector>

namespace sandtable {

/// Finds the points near a place on the ground. Rebuilt whole when they move.
class SpatialGrid {
public:
    void clear() { m_entries.clear(); }
    void add(std::uint32_t index, const Vec3& position);
    /// Call between the last add and the first query.
    void sort();

    /// Replaces `found` with every index within `radius` of `centre`, and some a little further.
    void query(const Vec3& centre, double radius, std::vector<std::uint32_t>& found) const;

private:
    struct Entry {
        std::int32_t row;
        std::int32_t column;
        std::uint32_t index;
        auto operator<=>(const Entry&) const = default;
    };
    std::vector<Entry> m_entries;
};

} // namespace sandtable
