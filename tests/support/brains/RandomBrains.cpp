#include "tests/support/brains/RandomBrains.h"

#include "tests/support/brains/GraphMaker.h"

namespace sandtable {

BrainLibrary randomLibrary(Dice& dice, int depth) {
    const std::string anyScope = dice.among({"actor", "team", "world"});
    BrainLibrary library{
        .keys = {makeKey("a", "int", "actor", 0), makeKey("b", "int", "actor", 1),
                 makeKey("ours", "int", "team", 2), makeKey("all", "int", "world", 0),
                 makeKey("flag", "bool", anyScope, false), makeKey("level", "float", anyScope, 1.0),
                 makeKey("who", "actor", anyScope),
                 declare(keyDescriptor(), "bag",
                         {{"type", "int"}, {"scope", anyScope}, {"list", true}, {"capacity", 3}})},
        .events = {declare(eventDescriptor(), "ping"),
                   declare(eventDescriptor(), "number", {{"type", "int"}})}};
    GraphMaker maker(dice, rigNodes());
    for (const std::string kind : {"action", "condition", "decorator", "composite"}) {
        library.customNodes.push_back(maker.customNode(kind, kind + "A"));
        library.customNodes.push_back(maker.customNode(kind, kind + "B"));
    }
    library.graphs = {maker.graph("main", depth, {"middle", "middle", "inner", "inner", "empty"}),
                      maker.graph("middle", std::min(depth, 2), {"inner"}),
                      maker.graph("inner", 1, {"empty"}),
                      {Id("empty"), "empty"},
                      maker.graph("planner", 2, {"empty"})};
    // That graph has no ports to pass anything to.
    for (GraphDefinition& graph : library.graphs) {
        for (NodeDefinition& node : graph.nodes) {
            if (library.portsOf(node) == &findById(library.graphs, Id("empty"))->keys) {
                node.ports.clear();
            }
        }
    }
    return library;
}

} // namespace sandtable
