#include "agents/Agent.h"
#include "brain/NodeSetup.h"

namespace sandtable {
namespace {

class SetDoor final : public InstantAction {
public:
    explicit SetDoor(NodeSetup& setup)
        : InstantAction(setup),
          m_order{setup.fields().get<std::string>("door"),
                  valueNamed<DoorOrder::Change>(DoorOrder::names,
                                                setup.fields().get<std::string>("to")),
                  setup.fields().get<bool>("force")} {
        setup.traits.allow(Status::Failure, true);
    }

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        const std::optional<DoorState> state = context.host().door(m_order.door, tick.actor());
        if (!state || !(m_order.isForced || state->allows(m_order.change))) {
            return Status::Failure;
        }
        context.order(m_order);
        return Status::Success;
    }

    DoorOrder m_order;
};

} // namespace

NodeType describeSetDoor() {
    return {.descriptor =
                {.id = "set_door",
                 .label = "Set Door",
                 .category = "Movement",
                 .help = "Works a door, a bridge or a link, from any distance, once this tick's "
                         "thinking is over. Fails if the level has none of that name, or it is "
                         "locked to the actor or disabled.",
                 .fields = {{.id = "door",
                             .label = "Door",
                             .help = "Its name. All that share one move together.",
                             .type = FieldType::Text,
                             .defaultValue = "Door"},
                            choiceField("to", "To", "How to leave it. Locking a door shuts it too.",
                                        {DoorOrder::names.begin(), DoorOrder::names.end()}),
                            boolField("force", "Force",
                                      "Do it without a key, as a switch or the level itself would.",
                                      false)}},
            .caption = "{door} to {to}",
            .create = createNode<SetDoor>};
}

} // namespace sandtable
