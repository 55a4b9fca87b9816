#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TestValue final : public QueryTest {
public:
    explicit TestValue(NodeSetup& setup)
        : QueryTest(setup, Cost::Arithmetic), m_value(setup.input("value")) {}

    std::optional<double> measure(const Asking& asking,
                                  const Candidate& /*candidate*/) const override {
        return asking.tick.read<double>(m_value);
    }

private:
    Input m_value;
};

} // namespace

NodeType describeTestValue() {
    return QueryTest::describe(
        {.descriptor =
             {.id = "test_value",
              .label = "Test Value",
              .help = "Works out an expression for each of a query's candidates.",
              .fields = {{.id = "value",
                          .label = "Value",
                          .help = "It can read candidate and candidate_at, as in ore(candidate).",
                          .defaultValue = Binding{"health(candidate)"},
                          .bindable = true}}},
         .chooseCaption =
             [](const Fields& fields) { return QueryTest::caption(fields, "{value}"); },
         .create = createNode<TestValue>},
        {.defaultValue = 1e6, .min = -1e9, .max = 1e9}, true);
}

} // namespace sandtable
