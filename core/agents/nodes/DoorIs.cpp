#include "agents/Agent.h"
#include "brain/NodeSetup.h"

namespace sandtable {
namespace {

class DoorIs final : public Condition {
public:
    explicit DoorIs(NodeSetup& setup)
        : Condition(setup), m_door(setup.fields().get<std::string>("door")),
          m_state(valueNamed<DoorOrder::Change>(DoorOrder::names,
                                                setup.fields().get<std::string>("state"))) {}

private:
    bool holds(Tick& tick) const override {
        using enum DoorOrder::Change;
        const std::optional<DoorState> door =
            AgentContext::of(tick).host().door(m_door, tick.actor());
        if (!door || m_state == Open || m_state == Close) {
            return door && door->isOpen == (m_state == Open);
        }
        return m_state == Lock || m_state == Unlock ? door->isLocked == (m_state == Lock)
                                                    : door->isEnabled == (m_state == Enable);
    }

    const std::string& m_door;
    DoorOrder::Change m_state;
};

} // namespace

NodeType describeDoorIs() {
    return {
        .descriptor = {.id = "door_is",
                       .label = "Door Is",
                       .category = "Movement",
                       .help = "Succeeds if a door, a bridge or a link is in this state. Fails if "
                               "the level has none of that name.",
                       .fields = {{.id = "door",
                                   .label = "Door",
                                   .help = "Its name.",
                                   .type = FieldType::Text,
                                   .defaultValue = "Door"},
                                  choiceField("state", "State", "One that is disabled is not open.",
                                              {DoorOrder::names.begin(), DoorOrder::names.end()})}},
        .kind = NodeKind::Condition,
        .caption = "{door} is {state}",
        .create = createNode<DoorIs>};
}

} // namespace sandtable
