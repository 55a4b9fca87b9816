#include "agents/queries/QueryStep.h"

namespace sandtable {
namespace {

class TestHidden final : public QueryTest {
public:
    explicit TestHidden(NodeSetup& setup)
        : QueryTest(setup, Cost::Ray), m_from(setup.input("from")),
          m_eyeHeight(setup.input("eye_height")), m_height(setup.input("height")),
          m_wantsHidden(setup.fields()["wanted"] == Value("hidden")) {}

    std::optional<double> measure(const Asking& asking, const Candidate& candidate) const override {
        const Tick& tick = asking.tick;
        // A slot is beside its object, which may be just what hides it.
        const bool isActor =
            candidate.actor && tick.locate(operandFor(candidate.actor)) == candidate.point;
        const bool isInView = asking.context().host().hasLineOfSight(
            {asking.place(m_from) + Vec3(0, tick.read<double>(m_eyeHeight), 0),
             candidate.point + Vec3(0, tick.read<double>(m_height), 0), tick.actor(),
             isActor ? candidate.actor : std::nullopt});
        return isInView != m_wantsHidden ? 1.0 : 0.0;
    }

private:
    Input m_from;
    Input m_eyeHeight;
    Input m_height;
    bool m_wantsHidden;
};

} // namespace

NodeType describeTestHidden() {
    return QueryTest::describeYesOrNo(
        {.descriptor =
             {.id = "test_hidden",
              .label = "Test Hidden From",
              .help = "Asks whether each of a query's candidates could be seen from a place, in "
                      "any direction and light.",
              .fields = {placeField("from", "From", "Where the onlooker stands.", "last_seen"),
                         choiceField("wanted", "Wanted", "Cover, or a place to watch from.",
                                     {"hidden", "visible"}),
                         bindable(numberField("eye_height", "Eye height", "The onlooker's.", 1.6,
                                              "m", 100)),
                         bindable(numberField("height", "Height",
                                              "Of what would show at the candidate.", 1.6, "m",
                                              100))}},
         .chooseCaption = [](const Fields& fields) -> std::string {
             return fields["use"] == Value("score") ? "Better {wanted} from {from}"
                                                    : "Keep {wanted} from {from}";
         },
         .create = createNode<TestHidden>});
}

} // namespace sandtable
