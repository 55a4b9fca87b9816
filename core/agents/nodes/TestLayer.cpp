#include "agents/PaintedLayer.h"
#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TestLayer final : public QueryTest {
public:
    explicit TestLayer(NodeSetup& setup)
        : QueryTest(setup, Cost::Arithmetic),
          m_layer(setup.symbols().library(), setup.fields().get<Id>("layer")) {}

    std::optional<double> measure(const Asking& asking, const Candidate& candidate) const override {
        return m_layer.at(asking.context().host(), candidate.point);
    }

private:
    PaintedLayer m_layer;
};

} // namespace

NodeType describeTestLayer() {
    return QueryTest::describe(
        {.descriptor = {.id = "test_layer",
                        .label = "Test Data Layer",
                        .help = "Reads what is painted at each of a query's candidates. Yes is 1, "
                                "and an enum's options count from 0.",
                        .fields = {referenceField("layer", "Layer", "Such as light.",
                                                  "data_layer")}},
         .chooseCaption =
             [](const Fields& fields) { return QueryTest::caption(fields, "{layer}"); },
         .create = createNode<TestLayer>},
        {.defaultValue = 1.0, .min = -1e9, .max = 1e9}, false);
}

} // namespace sandtable
