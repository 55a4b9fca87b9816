#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TestThreat final : public QueryTest {
public:
    explicit TestThreat(NodeSetup& setup)
        : QueryTest(setup, Cost::Arithmetic), m_reach(setup.input("reach")) {}

    std::optional<double> measure(const Asking& asking, const Candidate& candidate) const override {
        const Memory* memory = asking.context().memory();
        if (memory == nullptr) {
            return 0.0;
        }
        const auto reach = asking.tick.read<double>(m_reach);
        double threat = 0.0;
        for (const Contact& enemy : memory->contacts()) {
            const double distance = glm::distance(enemy.position, candidate.point);
            threat += enemy.isKnown && distance < reach ? 1 - (distance / reach) : 0.0;
        }
        return threat;
    }

private:
    Input m_reach;
};

} // namespace

NodeType describeTestThreat() {
    return QueryTest::describe(
        {.descriptor = {.id = "test_threat",
                        .label = "Test Threat",
                        .help = "Measures a query's candidates on a map of threat: each enemy that "
                                "the actor knows of counts 1 where it was last sensed, and less "
                                "further off.",
                        .fields = {{.id = "reach",
                                    .label = "Reach",
                                    .help = "From this far away, an enemy counts for nothing.",
                                    .defaultValue = 15.0,
                                    .unit = "m",
                                    .min = 0,
                                    .max = maxCoordinate,
                                    .bindable = true}}},
         .chooseCaption = [](const Fields& fields) { return QueryTest::caption(fields, "threat"); },
         .create = createNode<TestThreat>},
        {.defaultValue = 0.5, .min = 0, .max = 1000}, false);
}

} // namespace sandtable
