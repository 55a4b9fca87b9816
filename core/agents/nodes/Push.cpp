#include "agents/TargetedAction.h"

namespace sandtable {
namespace {

class Push final : public TargetedAction {
public:
    explicit Push(NodeSetup& setup)
        : TargetedAction(setup), m_isForce(setup.fields()["as"] == Value("force")), m_space(setup),
          m_push(setup.input(m_isForce ? "force" : "impulse")),
          m_duration(setup.input("duration")) {}

private:
    Order orderFor(const Tick& tick, ActorIndex target) const override {
        return PushOrder{
            target, m_space.direction(tick, m_push),
            m_isForce ? std::max<std::int64_t>(tick.ticksIn(tick.read<double>(m_duration)), 1) : 0};
    }

    bool m_isForce;
    Space m_space;
    Input m_push;
    Input m_duration;
};

} // namespace

NodeType describePush() {
    FieldDescriptor impulse =
        vectorField("impulse", "Impulse", "Its mass times the velocity that it gains.", {100, 0, 0},
                    "N·s", 1e9);
    impulse.usedIf = {"as", {"impulse"}};
    FieldDescriptor force =
        vectorField("force", "Force", "Its mass times its acceleration.", {200, 0, 0}, "N", 1e9);
    FieldDescriptor duration =
        durationField("duration", "For", "How long the force acts. The node does not wait.", 1);
    force.usedIf = duration.usedIf = {"as", {"force"}};
    return {.descriptor = {.id = "push",
                           .label = "Push",
                           .category = "World",
                           .help = "Pushes a dynamic body or a character at its centre of mass. "
                                   "An impulse also shoves a walker. Fails if the actor is gone.",
                           .fields = {actorField("The one to push."),
                                      {.id = "as",
                                       .label = "As",
                                       .help = "An impulse acts at once, and a force over time.",
                                       .type = FieldType::Choice,
                                       .defaultValue = "impulse",
                                       .choices = {"impulse", "force"}},
                                      impulse,
                                      force,
                                      duration,
                                      Space::field()}},
            .chooseCaption = [](const Fields& fields) -> std::string {
                return fields["as"] == Value("force") ? "{actor} with {force} for {duration}"
                                                      : "{actor} by {impulse}";
            },
            .create = createNode<Push>};
}

} // namespace sandtable
