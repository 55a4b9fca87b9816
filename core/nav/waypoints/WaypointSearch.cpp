#include "nav/waypoints/WaypointSearch.h"

#include "nav/mesh/MeshRay.h"
#include "nav/mesh/MeshSearch.h"

namespace sandtable {

/// The graph, with one query's start and goal as two more nodes.
class WaypointSearch::Query {
public:
    Query(const WaypointSearch& graph, const MeshPoint& from, std::vector<Arc> fromStart,
          const MeshPoint& to, std::vector<Arc> toGoal)
        : m_graph(graph), m_ends{from, to}, m_fromStart(std::move(fromStart)),
          m_toGoal(std::move(toGoal)), m_bound(onGround(to.point), graph.m_mesh->cheapest()) {
        for (const NavMesh::Link& link : graph.m_mesh->links()) {
            m_bound.addLink(link.ends[0].point, link.ends[1].point, link.cost,
                            link.source->isTwoWay);
        }
    }

    void useLandmarks() { m_usesLandmarks = true; }
    NodeIndex start() const { return static_cast<NodeIndex>(m_graph.size()); }
    NodeIndex goal() const { return start() + 1; }
    std::size_t size() const { return m_graph.size() + 2; }
    MeshPoint placeOf(NodeIndex node) const {
        return node < start() ? m_graph.m_places[node].value_or(MeshPoint())
                              : m_ends[node - start()];
    }

    double estimate(NodeIndex node) const {
        const double straight = m_bound.from(onGround(placeOf(node).point));
        if (!m_usesLandmarks || node >= start()) {
            return straight;
        }
        // By way of each of the goal's waypoints: the goal may be a short cut between two of them.
        double least = std::numeric_limits<double>::infinity();
        for (const Arc& arc : m_toGoal) {
            least = std::min(least, arc.cost + m_graph.m_landmarks.estimate(
                                                   node, m_graph.m_landmarks.rowOf(arc.to)));
        }
        return std::max(straight, least);
    }

    template <class Visit>
    void forEachNeighbour(NodeIndex node, NodeIndex /*parent*/, const Visit& visit) const {
        for (const Arc& arc : node == start() ? m_fromStart : m_graph.m_arcs[node]) {
            if (arc.isAllowed) {
                visit(arc.to, arc.cost);
            }
        }
        if (const auto last = std::ranges::find(m_toGoal, node, &Arc::to); last != m_toGoal.end()) {
            visit(goal(), last->cost);
        }
    }

private:
    const WaypointSearch& m_graph;
    std::array<MeshPoint, 2> m_ends;
    std::vector<Arc> m_fromStart;
    std::vector<Arc> m_toGoal;
    StraightLineBound m_bound;
    bool m_usesLandmarks = false;
};

WaypointSearch::WaypointSearch(NavMeshPointer mesh, const Waypoints& waypoints)
    : m_mesh(std::move(mesh)), m_waypointCount(waypoints.points.size()), m_places(m_waypointCount),
      m_arcs(m_waypointCount), m_islands(m_waypointCount + (2 * m_mesh->links().size())) {
    std::ranges::transform(waypoints.points, m_places.begin(), [this](const Vec3& point) {
        const std::optional<MeshPoint> place = m_mesh->locate(point);
        return place && m_mesh->polygon(place->polygon).isClosed ? std::nullopt : place;
    });
    for (const Waypoints::Edge& edge : waypoints.edges) {
        addEdge(edge, true);
    }
    for (const Waypoints::Edge& edge : waypoints.oneWay) {
        addEdge(edge, false);
    }
    for (const NavMesh::Link& link : m_mesh->links()) {
        if (m_mesh->isOpen(link)) {
            addLink(link);
        }
    }
    m_islands.finish();
}

void WaypointSearch::addEdge(const Waypoints::Edge& edge, bool isTwoWay) {
    const std::optional<MeshPoint>& from = m_places[edge[0]];
    const std::optional<MeshPoint>& to = m_places[edge[1]];
    if (const auto cost = from && to ? straightCost(*m_mesh, *from, *to) : std::nullopt) {
        addArcs(edge[0], {edge[1], *cost}, isTwoWay);
    } else {
        m_blocked.push_back(edge);
    }
}

void WaypointSearch::addArcs(NodeIndex from, Arc arc, bool isTwoWay) {
    m_arcs[from].push_back(arc);
    m_arcs[arc.to].push_back({from, arc.cost, arc.link, isTwoWay});
    if (isTwoWay) {
        m_islands.join(from, arc.to);
    } else {
        m_islands.joinOneWay(from, arc.to);
    }
}

void WaypointSearch::addLink(const NavMesh::Link& link) {
    const auto first = static_cast<NodeIndex>(size());
    m_places.insert(m_places.end(), link.ends.begin(), link.ends.end());
    m_arcs.resize(size());
    addArcs(first, {first + 1, link.cost, link.source}, link.source->isTwoWay);
    for (const NodeIndex end : {0U, 1U}) {
        for (const Arc& arc : arcsFrom(link.ends[end], m_waypointCount, true)) {
            addArcs(first + end, arc, true);
        }
    }
}

std::vector<WaypointSearch::Arc> WaypointSearch::arcsFrom(const MeshPoint& place, std::size_t among,
                                                          bool leaves) const {
    std::vector<std::pair<double, NodeIndex>> nearest;
    for (NodeIndex node = 0; node < among; ++node) {
        if (const std::optional<MeshPoint>& other = m_places[node]) {
            nearest.emplace_back(glm::distance(other->point, place.point), node);
        }
    }
    std::ranges::make_heap(nearest, std::greater());
    // With only the nearest, a path would often start by going the wrong way.
    constexpr int triesAfterTheFirst = 3;
    std::vector<Arc> arcs;
    for (int tries = 0; !nearest.empty() && tries <= triesAfterTheFirst;
         tries += arcs.empty() ? 0 : 1) {
        std::ranges::pop_heap(nearest, std::greater());
        const NodeIndex node = nearest.back().second;
        nearest.pop_back();
        const MeshPoint other = m_places[node].value_or(MeshPoint());
        if (const auto cost = leaves ? straightCost(*m_mesh, place, other)
                                     : straightCost(*m_mesh, other, place)) {
            arcs.push_back({node, *cost});
        }
    }
    return arcs;
}

Path WaypointSearch::findPath(const Vec3& from, const Vec3& to, const PathOptions& options) {
    if (options.trace != nullptr) {
        *options.trace = {};
    }
    const auto start = m_mesh->locate(from);
    auto end = m_mesh->locate(to);
    std::vector<Arc> fromStart = start ? arcsFrom(*start, size(), true) : std::vector<Arc>();
    if (!start || fromStart.empty()) {
        return {PathStatus::OffMesh};
    }
    std::vector<NodeIndex> entries(fromStart.size());
    std::ranges::transform(fromStart, entries.begin(), &Arc::to);
    const std::vector<bool> reached = m_islands.reachedFrom(entries);
    const bool isInClosedDoor = end && m_mesh->polygon(end->polygon).isClosed;
    std::vector<Arc> toGoal =
        end && !isInClosedDoor ? arcsFrom(*end, size(), false) : std::vector<Arc>();
    const bool isOnGraph = !toGoal.empty() || isInClosedDoor;
    std::erase_if(toGoal, [&](const Arc& arc) { return !reached[m_islands.of(arc.to)]; });
    const bool reaches = !toGoal.empty();
    if (!reaches && !options.allowPartial) {
        return {isOnGraph ? PathStatus::Unreachable : PathStatus::OffMesh};
    }
    if (!reaches) {
        std::pair best(std::numeric_limits<double>::infinity(), entries.front());
        for (NodeIndex node = 0; node < size(); ++node) {
            best = reached[m_islands.of(node)]
                       ? std::min(best, {glm::distance(positionOf(node), to), node})
                       : best;
        }
        end = m_places[best.second];
        toGoal = {{best.second, 0.0}};
    }

    Query query(*this, *start, std::move(fromStart), end.value_or(*start), std::move(toGoal));
    if (options.search.algorithm == Algorithm::Preprocessed) {
        m_landmarks.measure(*this, decltype(m_landmarks)::count, Jobs());
        query.useLandmarks();
    }
    const NodeIndex first = query.start();
    Path path = Path::after(
        m_search.run(query, {&first, 1}, query.goal(), options.search, options.trace != nullptr),
        m_search);
    if (options.trace != nullptr) {
        *options.trace = m_search.trace([&](NodeIndex node) { return query.placeOf(node).point; });
    }
    if (path.status == PathStatus::Complete) {
        path = pathAlong(query, m_search.wayTo(query.goal()));
    }
    if (!reaches) {
        path.markPartial();
    }
    return path;
}

Path WaypointSearch::pathAlong(const Query& query, const std::vector<NodeIndex>& way) const {
    Path path = Path::after(Search::End::Found, m_search);
    path.cost = m_search.costTo(query.goal());
    path.walkTo(query.placeOf(way.front()).point);
    for (std::size_t step = 1; step < way.size(); ++step) {
        const NodeIndex from = way[step - 1];
        const MeshPoint to = query.placeOf(way[step]);
        // A link's two ends are joined by nothing else, and it is the first arc of each.
        if (from >= m_waypointCount && from < size() && m_arcs[from].front().to == way[step]) {
            path.takeLink(*m_arcs[from].front().link, to.point);
            continue;
        }
        const Path leg = straightPath(*m_mesh, query.placeOf(from), to).value_or(Path());
        for (std::size_t point = 1; point + 1 < leg.points.size(); ++point) {
            path.walkTo(leg.points[point]);
        }
        path.walkTo(to.point);
    }
    return path;
}

} // namespace sandtable
