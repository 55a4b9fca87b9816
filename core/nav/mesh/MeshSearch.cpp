#include "nav/mesh/MeshSearch.h"

#include "nav/mesh/MeshRay.h"
#include "nav/mesh/PathShaper.h"

namespace sandtable {
namespace {

bool mayTakeLinkFrom(const NavMesh& mesh, const MeshGraph::Node& end, bool isBackwards = false) {
    const NavMesh::Link& link = mesh.links()[end.passage / 2];
    return ((end.passage % 2 != 0) == isBackwards || link.source->isTwoWay) && mesh.isOpen(link);
}

/// The mesh's graph, with one query's start and goal as two more nodes.
class MeshQuery {
public:
    /// A query that is backwards finds the way from `to` to `from`.
    MeshQuery(const NavMesh& mesh, const MeshGraph& graph, const MeshPoint& from,
              const MeshPoint& to, bool isBackwards = false)
        : m_mesh(mesh), m_graph(graph), m_ends{{{from.point, {from.polygon, from.polygon}, 0},
                                                {to.point, {to.polygon, to.polygon}, 0}}},
          m_startIsland(mesh.islands().of(from.polygon)), m_hasDoors(!mesh.input().doors.empty()),
          m_isBackwards(isBackwards), m_bound(onGround(to.point), mesh.cheapest()) {
        for (const NavMesh::Link& link : mesh.links()) {
            m_bound.addLink(link.ends[isBackwards ? 1 : 0].point,
                            link.ends[isBackwards ? 0 : 1].point, link.cost, link.source->isTwoWay);
        }
    }

    void useLandmarks(const MeshSearch::MeshLandmarks& landmarks) {
        m_landmarks = &landmarks;
        m_hasAllLandmarks = landmarks.measured() == MeshSearch::MeshLandmarks::count;
        m_goalRow = landmarks.farRow();
        m_graph.forEachIn(m_ends[1].polygons[0], m_ends[1].at, [&](NodeIndex node, double cost) {
            landmarks.approach(m_goalRow, node, cost);
        });
    }

    /// Makes dear floor seem dearer still.
    void exaggerateCosts() { m_exaggerates = true; }

    const StraightLineBound& bound() const { return m_bound; }
    NodeIndex start() const { return static_cast<NodeIndex>(m_graph.size()); }
    NodeIndex goal() const { return start() + 1; }
    std::size_t size() const { return m_graph.size() + 2; }
    const MeshGraph::Node& node(NodeIndex index) const {
        return index < start() ? m_graph.node(index) : m_ends[index - start()];
    }

    double estimate(NodeIndex index) const {
        const bool hasRow = m_landmarks != nullptr && index < start();
        const double byLandmarks = hasRow ? m_landmarks->estimate(index, m_goalRow) : 0.0;
        // With all of them, a straight line seldom says more, and it costs another read.
        return hasRow && m_hasAllLandmarks
                   ? byLandmarks
                   : std::max(byLandmarks, m_bound.from(onGround(node(index).at)));
    }

    template <class Visit>
    void forEachNeighbour(NodeIndex index, NodeIndex parent, const Visit& visit) const {
        const MeshGraph::Node& here = node(index);
        if (index == start()) {
            lookRound(here.polygons[0], here.at, visit);
            return;
        }
        // The parent has seen all of the polygon that they share, and from nearer.
        const bool cameThroughFirst = node(parent).touches(here.polygons[0]);
        const bool cameThroughSecond = node(parent).touches(here.polygons[1]);
        if (here.isOnPortal()) {
            lookRound(here.polygons[cameThroughFirst ? 1 : 0], here.at, visit);
            if (cameThroughFirst && cameThroughSecond) {
                lookRound(here.polygons[0], here.at, visit);
            }
            return;
        }
        lookRound(here.polygons[0], here.at, visit);
        if (mayTakeLinkFrom(m_mesh, here, m_isBackwards)) {
            visit(m_graph.otherEnd(index), m_mesh.links()[here.passage / 2].cost);
        }
    }

private:
    template <class Visit>
    void lookRound(PolygonIndex polygon, const glm::vec3& from, const Visit& visit) const {
        if (m_hasDoors && m_mesh.polygon(polygon).isClosed &&
            m_mesh.islands().of(polygon) != m_startIsland) {
            return;
        }
        float cost = m_graph.costOfMetre(polygon);
        if (m_exaggerates) {
            cost += (cost - static_cast<float>(m_mesh.cheapest())) / 3;
        }
        m_graph.forEachIn(polygon, from, cost, visit);
        if (polygon == m_ends[1].polygons[0]) {
            visit(goal(), glm::distance(from, m_ends[1].at) * cost);
        }
    }

    const NavMesh& m_mesh;
    const MeshGraph& m_graph;
    std::array<MeshGraph::Node, 2> m_ends;
    std::uint32_t m_startIsland;
    bool m_hasDoors;
    bool m_isBackwards;
    bool m_exaggerates = false;
    bool m_hasAllLandmarks = false;
    StraightLineBound m_bound;
    const MeshSearch::MeshLandmarks* m_landmarks = nullptr;
    MeshSearch::MeshLandmarks::Row m_goalRow;
};

/// The polygon in which the search went from one node to the next.
PolygonIndex polygonBetween(const NavMesh& mesh, const MeshGraph::Node& from,
                            const MeshGraph::Node& to, PolygonIndex present) {
    const PolygonIndex other = from.polygons[from.polygons[0] == present ? 1 : 0];
    if (!to.touches(present)) {
        return other;
    }
    const bool isBetter = to.touches(other) && !mesh.polygon(other).isClosed &&
                          mesh.polygon(other).cost < mesh.polygon(present).cost;
    return isBetter ? other : present;
}

const Portal& portalOutOf(const NavMesh& mesh, PolygonIndex polygon, const MeshGraph::Node& node) {
    const Portal& stored = mesh.portals()[node.passage];
    if (stored.from == polygon) {
        return stored;
    }
    return *std::ranges::find_if(mesh.portalsOf(polygon), [&](const Portal& portal) {
        return portal.to == stored.from && portal.left == stored.right;
    });
}

PathShaper shapeWay(const NavMesh& mesh, const MeshGraph& graph, const MeshQuery& query,
                    const std::vector<NodeIndex>& way, const MeshPoint& from) {
    PathShaper shaper(mesh, from);
    for (std::size_t step = 1; step + 1 < way.size(); ++step) {
        const MeshGraph::Node& node = query.node(way[step]);
        const MeshGraph::Node& next = query.node(way[step + 1]);
        if (node.isOnPortal()) {
            if (polygonBetween(mesh, node, next, shaper.polygon()) != shaper.polygon()) {
                shaper.cross(portalOutOf(mesh, shaper.polygon(), node), onGround(node.at));
            }
            continue;
        }
        // Both ends of a link may be in one polygon, and then only the cost tells it from a walk.
        const NavMesh::Link& link = mesh.links()[node.passage / 2];
        if (mayTakeLinkFrom(mesh, node) && way[step + 1] == graph.otherEnd(way[step]) &&
            (!next.touches(shaper.polygon()) ||
             link.cost < glm::distance(node.at, next.at) * graph.costOfMetre(shaper.polygon()))) {
            shaper.takeLink(link, node.passage % 2 != 0);
        }
    }
    return shaper;
}

} // namespace

std::optional<Path> straightPath(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to) {
    std::vector<const Portal*> crossed;
    const std::optional<double> cost = straightCost(mesh, from, to, &crossed);
    if (!cost) {
        return std::nullopt;
    }
    Path path{.status = PathStatus::Complete, .cost = *cost};
    Corridor(mesh, from, std::move(crossed), onGround(to.point)).addTo(path);
    return path;
}

Path MeshSearch::findPath(const Vec3& from, const Vec3& to, const PathOptions& options) {
    if (options.trace != nullptr) {
        *options.trace = {};
    }
    const auto start = m_mesh->locate(from);
    const auto end = m_mesh->locate(to);
    if (start && end && m_mesh->islands().reaches(start->polygon, end->polygon)) {
        return findPath(*start, *end, options);
    }
    if (!start || !options.allowPartial) {
        return {start && end ? PathStatus::Unreachable : PathStatus::OffMesh};
    }
    Path path = findPath(*start, m_mesh->nearestReachablePoint(*start, to), options);
    path.markPartial();
    return path;
}

Path MeshSearch::findPath(const MeshPoint& from, const MeshPoint& to, const PathOptions& options) {
    return findPath(from, to, options, m_search);
}

Vec3 MeshSearch::outOfHole(const Vec3& point) const {
    constexpr double widestHole = 4.0;
    const std::optional<MeshPoint> edge =
        m_mesh->locate(point) ? std::nullopt : m_mesh->locate(point, widestHole);
    return edge ? edge->point : point;
}

std::optional<std::pair<MeshPoint, MeshPoint>> MeshSearch::endsOfWay(const Vec3& from,
                                                                     const Vec3& to) const {
    const auto start = m_mesh->locate(from);
    const auto end = m_mesh->locate(outOfHole(to));
    if (!start || !end || !m_mesh->islands().reaches(start->polygon, end->polygon)) {
        return std::nullopt;
    }
    return std::pair(*start, *end);
}

bool MeshSearch::canReach(const Vec3& from, const Vec3& to) const {
    return endsOfWay(from, to).has_value();
}

std::optional<double> MeshSearch::costToReach(const Vec3& from, const Vec3& to,
                                              Search& scratch) const {
    const auto ends = endsOfWay(from, to);
    if (!ends) {
        return std::nullopt;
    }
    const Path path = findPath(ends->first, ends->second, {}, scratch);
    return path.status == PathStatus::Complete ? std::optional(path.cost) : std::nullopt;
}

Path MeshSearch::findPath(const MeshPoint& from, const MeshPoint& to, const PathOptions& options,
                          Search& search) const {
    MeshQuery query(*m_mesh, m_graph, from, to);
    const std::optional<Path> straight = straightPath(*m_mesh, from, to);
    if (straight && straight->cost <= query.bound().from(onGround(from.point)) * (1 + 1e-9) &&
        options.trace == nullptr) {
        return *straight;
    }
    if (options.search.algorithm == Algorithm::Preprocessed && landmarks() > 0) {
        query.useLandmarks(m_landmarks);
    }
    const NodeIndex start = query.start();
    const Search::End end =
        search.run(query, {&start, 1}, query.goal(), options.search, options.trace != nullptr);
    if (options.trace != nullptr) {
        *options.trace = search.trace([&](NodeIndex node) { return Vec3(query.node(node).at); });
    }
    Path path = Path::after(end, search);
    std::size_t searched = path.searched;
    if (end == Search::End::Found) {
        PathShaper shaper = shapeWay(*m_mesh, m_graph, query, search.wayTo(query.goal()), from);
        path = shaper.finish(onGround(to.point));
        // The search sees each way as a few percent longer than it is, so in a close call it can go
        // through mud when round is cheaper. A second opinion leans the other way.
        if (shaper.changesCost() && options.search.algorithm >= Algorithm::Dijkstra &&
            searched != options.search.budget) {
            query.exaggerateCosts();
            const SearchRules rest{options.search.algorithm,
                                   options.search.budget -
                                       std::min(options.search.budget, searched)};
            if (search.run(query, {&start, 1}, query.goal(), rest) == Search::End::Found) {
                path = std::ranges::min(
                    path,
                    shapeWay(*m_mesh, m_graph, query, search.wayTo(query.goal()), from)
                        .finish(onGround(to.point)),
                    {}, &Path::cost);
            }
            searched += search.closedCount();
        }
    }
    if (straight && (end != Search::End::Found || straight->cost <= path.cost)) {
        path = *straight;
    }
    path.searched = searched;
    return path;
}

Path MeshSearch::Shared::findPath(const Vec3& from, const PathOptions& options) {
    const NavMesh& mesh = *m_owner.m_mesh;
    const MeshGraph& graph = m_owner.m_graph;
    const std::optional<MeshPoint> start = mesh.locate(from);
    // A closed door lets one out but not in, which a search from the goal cannot tell.
    if (!start || !m_goal || mesh.polygon(start->polygon).isClosed ||
        mesh.polygon(m_goal->polygon).isClosed || start->polygon == m_goal->polygon ||
        !mesh.islands().reaches(start->polygon, m_goal->polygon)) {
        return m_owner.findPath(from, m_point, options);
    }
    MeshQuery query(mesh, graph, *m_goal, *start, true);
    const std::optional<Path> straight = straightPath(mesh, *start, *m_goal);
    if (straight && straight->cost <= query.bound().from(onGround(m_goal->point)) * (1 + 1e-9)) {
        return *straight;
    }
    if (m_owner.landmarks() > 0) {
        query.useLandmarks(m_owner.m_landmarks);
    }
    Search& search = m_owner.m_sharedSearch;
    const NodeIndex root = query.start();
    const Search::End end =
        std::exchange(m_hasBegun, true)
            ? search.resume(
                  query, query.goal(),
                  [&](const auto& visit) { graph.forEachIn(start->polygon, start->point, visit); })
            : search.run(query, {&root, 1}, query.goal(), {});
    Path path = Path::after(end, search);
    if (end == Search::End::Found) {
        std::vector<NodeIndex> way = search.wayTo(query.goal());
        std::ranges::reverse(way);
        path = shapeWay(mesh, graph, query, way, *start).finish(onGround(m_goal->point));
    }
    if (straight && (end != Search::End::Found || straight->cost <= path.cost)) {
        path = *straight;
    }
    path.searched = search.closedCount();
    return path;
}

} // namespace sandtable
