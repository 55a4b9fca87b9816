#include "nav/Path.h"

namespace sandtable {

const char* nameOf(PathStatus status) {
    constexpr std::array names{"complete", "partial", "unreachable", "off_mesh", "out_of_budget"};
    return names[static_cast<std::size_t>(status)];
}

Path Path::after(Search::End end, const Search& search) {
    constexpr std::array statuses{PathStatus::Complete, PathStatus::Unreachable,
                                  PathStatus::OutOfBudget};
    return {.status = statuses[static_cast<std::size_t>(end)], .searched = search.closedCount()};
}

double Path::length() const {
    double total = 0.0;
    auto link = links.begin();
    for (std::size_t index = 1; index < points.size(); ++index) {
        const bool isLink = link != links.end() && link->end == index;
        if (!isLink || link->kind != LinkKind::Teleport) {
            total += glm::distance(points[index - 1], points[index]);
        }
        link += isLink ? 1 : 0;
    }
    return total;
}

void Path::walkTo(const Vec3& point) {
    if (points.empty() || points.back() != point) {
        points.push_back(point);
    }
}

void Path::takeLink(const NavLink& link, const Vec3& exit) {
    links.push_back({points.size(), link.id, link.kind, link.crossing});
    points.push_back(exit);
}

void StraightLineBound::addLink(const Vec3& from, const Vec3& to, double cost, bool isTwoWay) {
    if (cost < glm::distance(onGround(from), onGround(to)) * m_cheapest * m_stretch) {
        m_entrances.push_back(onGround(from));
        m_afterEntrance =
            std::min(m_afterEntrance, cost + (glm::distance(onGround(to), m_goal) * m_cheapest));
    }
    if (isTwoWay) {
        addLink(to, from, cost, false);
    }
}

double StraightLineBound::byShortcut(const Vec2& point) const {
    constexpr std::size_t worthLookingThrough = 16;
    if (m_entrances.size() > worthLookingThrough) {
        return m_afterEntrance;
    }
    double nearest = std::numeric_limits<double>::infinity();
    for (const Vec2& entrance : m_entrances) {
        nearest = std::min(nearest, glm::distance(point, entrance));
    }
    return (nearest * m_cheapest) + m_afterEntrance;
}

} // namespace sandtable
