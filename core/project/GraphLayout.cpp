#include "project/GraphLayout.h"

#include "project/GraphWalk.h"

namespace sandtable {

std::map<Id, Vec2> tidyLayout(const Graph& graph) {
    constexpr Vec2 pitch(nodeWidth + 16, nodeHeight + 52);
    const std::vector<NodeVisit> visits = walkAll(graph);
    // Leaves take the columns in order. In this order, a node's first child comes right after it.
    std::vector<double> columns(visits.size());
    std::vector<std::size_t> lastChild(visits.size());
    double nextColumn = 0.0;
    for (std::size_t index = 0; index < visits.size(); ++index) {
        if (const auto parent = visits[index].parent) {
            lastChild[*parent] = index;
        }
        if (index + 1 == visits.size() || visits[index + 1].parent != index) {
            columns[index] = nextColumn++;
        }
    }
    std::map<Id, Vec2> layout;
    for (std::size_t index = visits.size(); index-- > 0;) {
        if (lastChild[index] != 0) {
            columns[index] = (columns[index + 1] + columns[lastChild[index]]) / 2;
        }
        layout[visits[index].id] = glm::round(Vec2(columns[index], visits[index].depth) * pitch);
    }
    return layout;
}

std::map<Id, Vec2> completeLayout(const Graph& graph) {
    std::map<Id, Vec2> layout = graph.layout;
    if (layout.size() < graph.nodes.size()) {
        layout.merge(tidyLayout(graph));
    }
    return layout;
}

} // namespace sandtable
