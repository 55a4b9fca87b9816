#include "agents/Agent.h"

namespace sandtable {
namespace {

class SetDoor final : public InstantAction {
public:
    explicit SetDoor(NodeSetup& setup)
        : InstantAction(setup), m_door(setup.fields().get<std::string>("door")),
          m_opens(setup.fields()["to"] == Value("open")) {
        setup.traits.allow(Status::Failure, true);
    }

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        if (!context.host().hasDoor(m_door)) {
            return Status::Failure;
        }
        context.order(DoorOrder{m_door, m_opens});
        return Status::Success;
    }

    std::string m_door;
    bool m_opens;
};

} // namespace

NodeType describeSetDoor() {
    return {.descriptor = {.id = "set_door",
                           .label = "Set Door",
                           .category = "Movement",
                           .help = "Opens or closes a door, from any distance, once this tick's "
                                   "thinking is over. Fails if the level has none of that name.",
                           .fields = {{.id = "door",
                                       .label = "Door",
                                       .help = "Its name. Doors that share one move together.",
                                       .type = FieldType::Text,
                                       .defaultValue = "Door"},
                                      {.id = "to",
                                       .label = "To",
                                       .help = "How to leave it.",
                                       .type = FieldType::Choice,
                                       .defaultValue = "open",
                                       .choices = {"open", "closed"}}}},
            .caption = "{door} to {to}",
            .create = createNode<SetDoor>};
}

} // namespace sandtable
