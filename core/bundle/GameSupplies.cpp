#include "bundle/GameSupplies.h"

#include "brain/CompiledGraph.h"

namespace sandtable {

GameSupplies GameSupplies::of(const BrainLibrary& library) {
    static const std::vector<Fact> ofTheWorld = agentFacts();
    GameSupplies supplies;
    Symbols symbols(library, standardNodes());
    for (const GraphDefinition& graph : library.graphs) {
        const CompiledGraph compiled(graph, symbols);
        for (const Fact* fact : compiled.findings().factsRead) {
            if (std::ranges::count(ofTheWorld, fact->name, &Fact::name) > 0) {
                supplies.worldValues.insert(fact->name);
            }
        }
        for (const NodeDefinition& node : graph.nodes) {
            if (needsWorld(*node.type)) {
                supplies.worldNodes.insert(node.type->descriptor.id);
            } else if (const auto* custom =
                           node.type->isCustom()
                               ? findById(library.customNodes, node.fields.get<Id>("node"))
                               : nullptr) {
                supplies.customNodes.insert(custom->name);
            }
        }
    }
    return supplies;
}

Json GameSupplies::toJson() const {
    return Json::object({{"custom_nodes", Json::arrayOf(customNodes, std::identity())},
                         {"world_nodes", Json::arrayOf(worldNodes, std::identity())},
                         {"world_values", Json::arrayOf(worldValues, std::identity())}});
}

} // namespace sandtable
