#include "agents/Agent.h"

namespace sandtable {
namespace {

class MoveTo final : public MoveAction {
public:
    explicit MoveTo(NodeSetup& setup) : MoveAction(setup), m_goal(setup.input("goal")) {}

private:
    void start(Tick& tick) const override { walkTo(tick, tick.read<Vec3>(m_goal)); }
    Status update(Tick& tick) const override { return AgentContext::of(tick).moveResult(); }

    Input m_goal;
};

} // namespace

NodeType describeMoveTo() {
    return {.descriptor = {.id = "move_to",
                           .label = "Move To",
                           .category = "Movement",
                           .help = "Walks to a point. Succeeds on arriving, and fails if there is "
                                   "no way.",
                           .fields = {{.id = "goal",
                                       .label = "Goal",
                                       .help = "Where to go. It is read once, at the start.",
                                       .type = FieldType::Vector,
                                       .defaultValue = Vec3(0.0),
                                       .unit = "m",
                                       .min = -maxCoordinate,
                                       .max = maxCoordinate,
                                       .bindable = true},
                                      MoveAction::speedField(1.5)}},
            .caption = "{goal}",
            .needs = {"navigation"},
            .create = createNode<MoveTo>};
}

} // namespace sandtable
