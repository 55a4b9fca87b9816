#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TestDistance final : public QueryTest {
public:
    explicit TestDistance(NodeSetup& setup)
        : QueryTest(setup, Cost::Arithmetic), m_from(setup.input("from")) {}

    std::optional<double> measure(const Asking& asking, const Candidate& candidate) const override {
        return glm::distance(asking.place(m_from), candidate.point);
    }

private:
    Input m_from;
};

} // namespace

NodeType describeTestDistance() {
    return QueryTest::describe(
        {.descriptor = {.id = "test_distance",
                        .label = "Test Distance",
                        .help = "Measures a query's candidates in a straight line.",
                        .fields = {placeField("from", "From", "Where to measure from.",
                                              "position(self)")}},
         .chooseCaption =
             [](const Fields& fields) {
                 return QueryTest::caption(fields, "distance from {from}");
             },
         .create = createNode<TestDistance>},
        {.defaultValue = 10.0, .unit = "m", .min = 0, .max = maxCoordinate}, false);
}

} // namespace sandtable
