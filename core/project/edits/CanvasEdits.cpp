#include "project/edits/CanvasEdits.h"

#include "project/GraphWalk.h"

namespace sandtable {
namespace {

void fitAround(Comment& comment, const Area& area) {
    constexpr Vec2 margin(8, 10);
    constexpr Vec2 title(0, 24);
    comment.position = glm::round(area.min - margin - title) + 0.0;
    comment.size = glm::round(area.max + margin) - comment.position;
}

} // namespace

void pinLayout(Graph& graph) {
    if (graph.layout.size() < graph.nodes.size()) {
        graph.layout = completeLayout(graph);
    }
}

void moveNode(Graph& graph, const Id& node, const Vec2& position) {
    graph.layout[node] = {roundTo(position.x, 1), roundTo(position.y, 1)};
}

void moveNodes(Graph& graph, const std::vector<Id>& nodes, const Vec2& by) {
    pinLayout(graph);
    for (const Id& node : nodes) {
        moveNode(graph, node, graph.layout.at(node) + by);
    }
}

void pushAside(Graph& graph, const std::vector<Id>& nodes, double divide,
               const std::vector<Id>& unmoved) {
    constexpr double gap = 16;
    pinLayout(graph);
    std::set<Id> fixed(nodes.begin(), nodes.end());
    fixed.insert(unmoved.begin(), unmoved.end());
    const std::set<Id> hidden = foldedAway(graph);
    std::vector<Id> shown;
    std::ranges::copy_if(nodes, std::back_inserter(shown),
                         [&](const Id& node) { return !hidden.contains(node); });
    const Area room = areaOf(graph, shown);
    std::array<std::vector<Id>, 2> sides;
    std::array<double, 2> shifts{};
    for (const auto& [id, place] : graph.layout) {
        const std::size_t side = place.x >= divide ? 1 : 0;
        // What lies above holds the rest together, and is in nobody's way.
        if (fixed.contains(id) || place.y + nodeHeight <= room.min.y) {
            continue;
        }
        sides[side].push_back(id);
        if (const Area own = areaOf(graph, {id}); own.overlaps(room) && !hidden.contains(id)) {
            shifts[side] = std::max(
                shifts[side], gap + (side == 1 ? room.max.x - own.min.x : own.max.x - room.min.x));
        }
    }
    moveNodes(graph, sides[0], {-shifts[0], 0});
    moveNodes(graph, sides[1], {shifts[1], 0});
}

void tidyGraph(Graph& graph, const NodeSizes& sizes) {
    pinLayout(graph);
    const std::set<Id> hidden = foldedAway(graph);
    std::map<Id, std::vector<Id>> commented;
    for (const auto& [id, comment] : graph.comments) {
        commented[id] = nodesWithin(graph, comment);
        const auto isHidden = [&](const Id& node) { return hidden.contains(node); };
        if (!std::ranges::all_of(commented[id], isHidden)) {
            std::erase_if(commented[id], isHidden);
        }
    }
    graph.layout = tidyLayout(graph, sizes);
    for (const auto& [id, nodes] : commented) {
        if (!nodes.empty()) {
            fitAround(graph.comments.at(id), areaOf(graph, nodes, sizes));
        }
    }
}

void setFolded(Graph& graph, const Id& node, bool folded) {
    pinLayout(graph);
    if (folded && !graph.nodes.at(node).children.empty()) {
        graph.folded.insert(node);
    } else if (!folded && graph.folded.erase(node) > 0) {
        pushAside(graph, branchOf(graph, {node}), graph.layout.at(node).x);
    }
}

void addComment(Graph& graph, const Id& id, const std::vector<Id>& nodes, const Vec2& position,
                const NodeSizes& sizes) {
    pinLayout(graph);
    Comment& comment = graph.comments[id] = {.name = "Comment"};
    fitAround(comment, nodes.empty() ? Area{position, position + Vec2(220, 80)}
                                     : areaOf(graph, nodes, sizes));
}

std::vector<Id> nodesWithin(const Graph& graph, const Comment& comment) {
    std::vector<Id> nodes;
    for (const auto& [id, place] : completeLayout(graph)) {
        if (Area{comment.position, comment.position + comment.size}.contains(place)) {
            nodes.push_back(id);
        }
    }
    return nodes;
}

} // namespace sandtable
