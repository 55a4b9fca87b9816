#pragma once

#include "nav/grid/GridSearch.h"
#include "nav/mesh/MeshSearch.h"
#include "nav/waypoints/WaypointSearch.h"

namespace sandtable {

enum class PathSpace : std::uint8_t { NavMesh, Grid, Waypoints };

inline constexpr std::array<std::string_view, 3> pathSpaceNames{"navmesh", "grid", "waypoints"};

struct PathRequest {
    Vec3 from{};
    Vec3 to{};
    PathSpace space = PathSpace::NavMesh;
    /// Which graph. If there is none of this id, the level's first, or else a generated one.
    Id waypoints;
    PathOptions options;

    bool operator==(const PathRequest&) const = default;
};

/// Paths for one agent type in one level, on its navmesh, its grid or its waypoints. The last two
/// are made when they are first asked for. An answer never depends on earlier queries.
class PathFinder {
public:
    /// `baked` has no obstacles. `graphs` must outlive this.
    explicit PathFinder(const NavMeshPointer& baked, const GridRules& rules = {},
                        std::span<const WaypointGraph> graphs = {})
        : m_baked(baked), m_rules(rules), m_graphs(graphs), m_meshSearch(baked) {}

    const NavMeshPointer& baked() const { return m_baked; }
    /// With the present doors and obstacles.
    const NavMeshPointer& mesh() const { return m_meshSearch.mesh(); }
    /// `mesh` is the baked one, with other doors or obstacles.
    void setMesh(const NavMeshPointer& mesh);

    MeshSearch& meshSearch() { return m_meshSearch; }
    const MeshSearch& meshSearch() const { return m_meshSearch; }
    GridSearch& gridSearch();
    const Waypoints& waypoints(const Id& graph);

    Path findPath(const PathRequest& request);

private:
    NavMeshPointer m_baked;
    GridRules m_rules;
    std::span<const WaypointGraph> m_graphs;
    MeshSearch m_meshSearch;
    std::unique_ptr<GridSearch> m_gridSearch;
    std::unique_ptr<Waypoints> m_generated;
    std::map<const Waypoints*, WaypointSearch> m_waypointSearches;
};

} // namespace sandtable
