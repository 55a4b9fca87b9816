#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

/// The root of the graph that it runs is its one child.
class Subgraph final : public Node {
public:
    explicit Subgraph(NodeSetup& setup) : Node(setup), m_inputs(setup.ports().inputs) {
        if (!children().empty()) {
            setup.traits = setup.children().front()->traits;
        }
        if (!children().empty() && setup.children().front()->is("planner")) {
            setup.warn("node.unsearched",
                       "runs a planner without searching it, which takes a Plan node");
        }
        if (!m_inputs.empty()) {
            // They may read an input that has not been passed yet.
            setup.traits.entryChecks.clear();
            setup.traits.isOnlyChecks = false;
        }
    }

private:
    Status tick(Tick& tick) const override {
        for (const Assignment& input : m_inputs) {
            input.apply(tick);
        }
        return children().empty() ? Status::Failure : tick.run(onlyChild());
    }

    std::vector<Assignment> m_inputs;
};

} // namespace

NodeType describeSubgraph() {
    return {
        .descriptor = {.id = std::string(subgraphType),
                       .label = "Subgraph",
                       .category = "Graphs",
                       .help = "Runs another graph, of any kind, and gives its result. That "
                               "graph's ports are wired here.",
                       .fields = {referenceField("graph", "Graph", "The graph to run.", "graph")}},
        .caption = "{graph}",
        .create = createNode<Subgraph>};
}

} // namespace sandtable
