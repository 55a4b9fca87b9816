#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TestFacing final : public QueryTest {
public:
    explicit TestFacing(NodeSetup& setup)
        : QueryTest(setup, Cost::Arithmetic),
          m_isOwn(setup.fields()["angle_of"] == Value("candidate")),
          m_towards(setup.input("towards")) {}

    std::optional<double> measure(const Asking& asking, const Candidate& candidate) const override {
        const Pose pose =
            m_isOwn ? Pose{candidate.point, candidate.forward} : asking.context().pose();
        const Vec2 ahead = onGround(pose.forward);
        const Vec2 offset =
            onGround((m_isOwn ? asking.place(m_towards) : candidate.point) - pose.position);
        return glm::degrees(
            std::atan2(std::abs(cross(ahead, offset)), glm::dot(ahead, offset) + 0.0));
    }

private:
    bool m_isOwn;
    Input m_towards;
};

} // namespace

NodeType describeTestFacing() {
    return QueryTest::describe(
        {.descriptor =
             {.id = "test_facing",
              .label = "Test Facing",
              .help = "Measures an angle for each of a query's candidates: 0 is dead ahead, and "
                      "180 is behind.",
              .fields = {choiceField("angle_of", "Turn of",
                                     "How far the actor would turn to face the candidate, or the "
                                     "candidate to face a place. A mere point needs no turn.",
                                     {"actor", "candidate"}),
                         onlyIf({"angle_of", {"candidate"}},
                                placeField("towards", "Towards",
                                           "What it should face, such as the threat for cover.",
                                           "last_seen"))}},
         .chooseCaption =
             [](const Fields& fields) {
                 return QueryTest::caption(fields, fields["angle_of"] == Value("actor")
                                                       ? "turn to face it"
                                                       : "turn to {towards}");
             },
         .create = createNode<TestFacing>},
        {.defaultValue = 60.0, .unit = "°", .min = 0, .max = 180}, false);
}

} // namespace sandtable
