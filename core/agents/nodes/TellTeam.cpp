#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class TellTeam final : public InstantAction {
public:
    explicit TellTeam(NodeSetup& setup)
        : InstantAction(setup), m_actor(setup.input("actor")), m_range(setup.input("range")) {
        setup.traits.allow(Status::Failure, true);
    }

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        const Operand subject = m_actor.expression.evaluate(tick);
        const std::optional<Belief> belief = context.beliefAbout(subject);
        if (!belief) {
            return Status::Failure;
        }
        // Old news stays old, or two guards could keep a memory alive between them for ever.
        const Contact* contact = context.memory() != nullptr
                                     ? context.memory()->find(actorIn(subject).value_or(0))
                                     : nullptr;
        context.request(Noise{context.pose().position,
                              tick.read<double>(m_range),
                              Noise::Audience::Team,
                              tick.team(),
                              {BuiltInEvent::Told, tick.actor(), belief->position, actorIn(subject),
                               contact != nullptr ? contact->sensedOn : tick.now()}});
        return Status::Success;
    }

    Input m_actor;
    Input m_range;
};

} // namespace

NodeType describeTellTeam() {
    return {.descriptor =
                {.id = "tell_team",
                 .label = "Tell Team",
                 .category = "Senses",
                 .help = "Calls for help: team-mates learn where this actor knows an enemy to be, "
                         "and get Told. Fails if it knows of none.",
                 .fields = {enemyField("The one to tell of."),
                            bindable(numberField(
                                "range", "Range",
                                "How far the shout carries, round walls, to those with Hearing. At "
                                "0 it is a radio, and reaches all with any sense.",
                                0, "m", 200))}},
            .needs = {"team"},
            .chooseCaption = [](const Fields& fields) -> std::string {
                return fields["range"] == Value(0.0) ? "Of {actor}, by radio"
                                                     : "Of {actor}, within {range}";
            },
            .create = createNode<TellTeam>};
}

} // namespace sandtable
