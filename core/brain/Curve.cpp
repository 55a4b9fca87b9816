#include "brain/Curve.h"

namespace sandtable {

Curve::Curve(const ValueList& points, bool smooth) : m_smooth(smooth) {
    for (const Value& point : points.items) {
        m_points.emplace_back(std::get<Vec3>(point));
    }
    std::ranges::stable_sort(m_points, {}, [](const Vec2& point) { return point.x; });
}

double Curve::at(double input) const {
    if (m_points.empty()) {
        return input;
    }
    const auto high =
        std::ranges::upper_bound(m_points, input, {}, [](const Vec2& point) { return point.x; });
    if (high == m_points.begin() || high == m_points.end()) {
        return (high == m_points.end() ? m_points.back() : m_points.front()).y;
    }
    const Vec2& low = *std::prev(high);
    const double along = (input - low.x) / (high->x - low.x);
    const double eased = m_smooth ? (along * along) * (3 - (2 * along)) : along;
    return low.y + ((high->y - low.y) * eased);
}

} // namespace sandtable
