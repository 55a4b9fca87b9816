#pragma once

#include "project/Project.h"

namespace sandtable {

/// A behaviour tree with four children to a node, whose ids count from 0 level by level.
inline Graph largeTree(int nodes) {
    Graph graph{.name = "Large", .root = Id("0")};
    const std::array<GraphNode, 4> leaves{
        {{.type = "condition",
          .fields = {{{"value", Binding{"distance(self, last_seen) < 12 and not sees_enemy"}}}}},
         {.type = "wait"},
         {.type = "move_to", .name = "Walk back to the guard room"},
         {.type = "chase"}}};
    for (int index = 0; index < nodes; ++index) {
        GraphNode node{.type = index % 2 == 0 ? "selector" : "sequence"};
        for (int child = (4 * index) + 1; child <= (4 * index) + 4 && child < nodes; ++child) {
            node.children.emplace_back(std::to_string(child));
        }
        graph.nodes[Id(std::to_string(index))] =
            node.children.empty() ? leaves[(index + 3) % 4] : node;
    }
    return graph;
}

} // namespace sandtable
