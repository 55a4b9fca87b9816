#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class MakeNoise final : public InstantAction {
public:
    explicit MakeNoise(NodeSetup& setup)
        : InstantAction(setup), m_place(setup.input("place")), m_range(setup.input("range")),
          m_audience(valueNamed<Noise::Audience>(setup.type().descriptor.field("heard_by")->choices,
                                                 setup.fields().get<std::string>("heard_by"))) {}

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        const Vec3 place = tick.read<Vec3>(m_place);
        const bool givesItAway = place == context.pose().position;
        context.request(
            Noise{place,
                  tick.read<double>(m_range),
                  m_audience,
                  tick.team(),
                  {BuiltInEvent::Heard, tick.actor(), place,
                   givesItAway ? std::optional(tick.actor()) : std::nullopt, tick.now()}});
        return Status::Success;
    }

    Input m_place;
    Input m_range;
    Noise::Audience m_audience;
};

} // namespace

NodeType describeMakeNoise() {
    return {.descriptor =
                {.id = "make_noise",
                 .label = "Make Noise",
                 .category = "Senses",
                 .help = "Makes a noise, which is heard on the next tick.",
                 .fields = {bindable(numberField("range", "Range",
                                                 "How far it carries, round walls.", 10, "m", 200)),
                            placeField("place", "Place", "Where it comes from.", "position(self)"),
                            choiceField("heard_by", "Heard by",
                                        "Who takes notice. The actor itself never does.",
                                        {"others", "own_team", "everyone"})}},
            .caption = "Heard for {range}",
            .create = createNode<MakeNoise>};
}

} // namespace sandtable
