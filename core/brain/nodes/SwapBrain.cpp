#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class SwapBrain final : public InstantAction {
public:
    explicit SwapBrain(NodeSetup& setup) : InstantAction(setup) {
        const std::vector<GraphDefinition>& graphs = setup.symbols().library().graphs;
        if (const GraphDefinition* graph = setup.referred("graph", graphs)) {
            m_graph = graph - graphs.data();
        }
    }

private:
    Status update(Tick& tick) const override {
        tick.outbox().swaps.push_back({tick.actor(), m_graph});
        return Status::Success;
    }

    std::size_t m_graph = 0;
};

} // namespace

NodeType describeSwapBrain() {
    return {.descriptor = {.id = "swap_brain",
                           .label = "Swap Brain",
                           .category = "Graphs",
                           .help =
                               "Succeeds. Once this tick's thinking is over, whatever the actor "
                               "is running is stopped, and another graph becomes its brain.",
                           .fields = {referenceField("graph", "Graph", "The new brain.", "graph")}},
            .caption = "To {graph}",
            .create = createNode<SwapBrain>};
}

} // namespace sandtable
