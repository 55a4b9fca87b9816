#include "agents/NodeFields.h"
#include "agents/senses/Components.h"

namespace sandtable {
namespace {

class LastKnownPosition final : public InstantAction {
public:
    explicit LastKnownPosition(NodeSetup& setup)
        : InstantAction(setup), m_actor(setup.input("actor")), m_lead(setup.input("lead")),
          m_key(setup.output("key", {FieldType::Vector})) {
        setup.traits.allow(Status::Failure, true);
    }

private:
    Status update(Tick& tick) const override {
        const std::optional<Belief> belief =
            AgentContext::of(tick).beliefAbout(m_actor.expression.evaluate(tick));
        if (!belief) {
            return Status::Failure;
        }
        writeIfWanted(tick, m_key,
                      belief->position +
                          atHeight(onGround(belief->velocity) * tick.read<double>(m_lead), 0));
        return Status::Success;
    }

    Input m_actor;
    Input m_lead;
    std::optional<KeyRef> m_key;
};

} // namespace

NodeType describeLastKnownPosition() {
    return {
        .descriptor = {.id = "last_known_position",
                       .label = "Last Known Position",
                       .category = "Senses",
                       .help = "Puts where an actor was last sensed, or said to be, in a key. "
                               "Fails if it is unknown or forgotten.",
                       .fields = {enemyField("Whose."),
                                  {.id = "key",
                                   .label = "Key",
                                   .help = "The vector key to put it in.",
                                   .type = FieldType::Key,
                                   .defaultValue = Binding()},
                                  durationField(
                                      "lead", "Guess ahead",
                                      "As if it had gone on as it was going for this long.", 0)}},
        .caption = "Of {actor}, to {key}",
        .needs = {anySense},
        .create = createNode<LastKnownPosition>};
}

} // namespace sandtable
