#pragma once

#include "nav/Markup.h"
#include "nav/search/Search.h"

namespace sandtable {

enum class PathStatus : std::uint8_t { Complete, Partial, Unreachable, OffMesh, OutOfBudget };

const char* nameOf(PathStatus status);

/// A leg of a path that is a link.
struct PathLink {
    std::size_t end; ///< The index of the point at which it comes out.
    Id id;
    LinkKind kind;
    Crossing crossing;
    bool operator==(const PathLink&) const = default;
};

struct Path {
    PathStatus status = PathStatus::OffMesh;
    /// Ends, corners, and changes of slope. Empty unless complete or partial.
    std::vector<Vec3> points;
    std::vector<PathLink> links;
    double cost = 0.0;
    std::size_t searched = 0; ///< How many nodes the search closed.

    /// With no points yet.
    static Path after(Search::End end, const Search& search);

    /// In metres. A teleport has none.
    double length() const;

    /// Adds nothing if the path is there already.
    void walkTo(const Vec3& point);
    void takeLink(const NavLink& link, const Vec3& exit);
    /// For one that was found to somewhere short of the goal.
    void markPartial() { status = status == PathStatus::Complete ? PathStatus::Partial : status; }
    bool operator==(const Path&) const = default;
};

struct PathOptions {
    SearchRules search;
    /// Go as near as possible to a goal that cannot be reached, or is off the mesh.
    bool allowPartial = false;
    /// If set, it is told what the search did.
    SearchTrace* trace = nullptr;

    bool operator==(const PathOptions&) const = default;
};

/// A lower bound on the cost of getting to a goal, which holds beside roads and teleports too.
class StraightLineBound {
public:
    /// `cheapest` is the least that a metre costs. `stretch` is how many times the straight line a
    /// `distance` that is given to `from` can be.
    StraightLineBound(const Vec2& goal, double cheapest, double stretch = 1.0)
        : m_goal(goal), m_cheapest(cheapest), m_stretch(stretch) {}

    void addLink(const Vec3& from, const Vec3& to, double cost, bool isTwoWay);

    double from(const Vec2& point) const { return from(point, glm::distance(point, m_goal)); }
    /// `distance` is a better bound on the metres to walk without a link.
    double from(const Vec2& point, double distance) const {
        const double walking = distance * m_cheapest;
        return walking <= m_afterEntrance ? walking : std::min(walking, byShortcut(point));
    }

private:
    double byShortcut(const Vec2& point) const;

    Vec2 m_goal;
    double m_cheapest;
    double m_stretch;
    std::vector<Vec2> m_entrances;
    double m_afterEntrance = std::numeric_limits<double>::infinity();
};

} // namespace sandtable
