#pragma once

#include "nav/Path.h"
#include "nav/mesh/MeshGraph.h"
#include "nav/search/Landmarks.h"

namespace sandtable {

/// Paths on a navmesh. An answer never depends on earlier queries.
class MeshSearch {
public:
    using MeshLandmarks = Landmarks<32>;

    /// Paths from many places to one goal, by one search that spreads from the goal as far as they
    /// need. Only one may be in use at a time. Of ways that cost the same, which one is found
    /// depends on the earlier questions.
    class Shared {
    public:
        Shared(MeshSearch& owner, const Vec3& goal)
            : m_owner(owner), m_point(goal), m_goal(owner.m_mesh->locate(goal)) {}

        /// `options` must seek the cheapest way, with no budget.
        Path findPath(const Vec3& from, const PathOptions& options = {});

    private:
        MeshSearch& m_owner;
        Vec3 m_point;
        std::optional<MeshPoint> m_goal;
        bool m_hasBegun = false;
    };

    /// It can be asked at once. Long queries get faster with each landmark that is measured.
    explicit MeshSearch(NavMeshPointer mesh) : m_mesh(std::move(mesh)), m_graph(*m_mesh) {}

    const NavMeshPointer& mesh() const { return m_mesh; }
    /// For the same tiles and links, with other doors open. The landmarks stay true.
    void changeDoors(NavMeshPointer mesh) { m_mesh = std::move(mesh); }

    std::size_t landmarks() const { return m_landmarks.measured(); }
    void measureLandmarks(const Jobs& jobs, std::size_t count = MeshLandmarks::count) {
        m_landmarks.measure(m_graph, std::min(count, MeshLandmarks::count), jobs);
    }

    Path findPath(const Vec3& from, const Vec3& to, const PathOptions& options = {});
    /// `to` must be reachable.
    Path findPath(const MeshPoint& from, const MeshPoint& to, const PathOptions& options = {});
    /// Of the path that `findPath` would give, if that is complete, except that a goal in a hole of
    /// the mesh, such as a mine, is reached at its edge. Threads may ask at once, each with a
    /// `scratch` of its own.
    std::optional<double> costToReach(const Vec3& from, const Vec3& to, Search& scratch) const;
    /// Whether that has an answer. It takes no search.
    bool canReach(const Vec3& from, const Vec3& to) const;

private:
    Vec3 outOfHole(const Vec3& point) const;
    /// Where a way from one to the other starts and ends. Nothing if there is no way.
    std::optional<std::pair<MeshPoint, MeshPoint>> endsOfWay(const Vec3& from,
                                                             const Vec3& to) const;
    Path findPath(const MeshPoint& from, const MeshPoint& to, const PathOptions& options,
                  Search& search) const;

    NavMeshPointer m_mesh;
    MeshGraph m_graph;
    MeshLandmarks m_landmarks;
    Search m_search;
    Search m_sharedSearch;
};

/// A straight walk, with the floor's changes of slope. Nothing if something is in the way.
std::optional<Path> straightPath(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to);

} // namespace sandtable
