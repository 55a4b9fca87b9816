#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TestPathCost final : public QueryTest {
public:
    explicit TestPathCost(NodeSetup& setup)
        : QueryTest(setup, Cost::Search), m_from(setup.input("from")) {}

    std::optional<double> measure(const Asking& asking, const Candidate& candidate) const override {
        return asking.context().host().pathCost(asking.tick.actor(), asking.place(m_from),
                                                candidate.point);
    }

private:
    Input m_from;
};

} // namespace

NodeType describeTestPathCost() {
    return QueryTest::describe(
        {.descriptor = {.id = "test_path_cost",
                        .label = "Test Path Cost",
                        .help = "Measures what the actor's path to each of a query's candidates "
                                "would cost, and drops those with none. It is the dearest test.",
                        .fields = {placeField("from", "From", "Where the path starts.",
                                              "position(self)")}},
         .needs = {"navigation"},
         .chooseCaption =
             [](const Fields& fields) { return QueryTest::caption(fields, "path cost"); },
         .create = createNode<TestPathCost>},
        {.defaultValue = 20.0, .unit = "m", .min = 0, .max = 1e9}, false);
}

} // namespace sandtable
