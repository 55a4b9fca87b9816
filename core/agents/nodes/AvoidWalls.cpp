#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class AvoidWalls final : public SteeringAction {
public:
    explicit AvoidWalls(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::AvoidWalls),
          m_lookAhead(setup.input("look_ahead")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.amount = tick.read<double>(m_lookAhead);
        return Status::Running;
    }

    Input m_lookAhead;
};

} // namespace

NodeType describeAvoidWalls() {
    return SteeringAction::describe(
        {.descriptor = {.id = "avoid_walls",
                        .label = "Avoid Walls",
                        .help =
                            "Turns along walls, ledges and closed doors before reaching them. It "
                            "runs until it is stopped, beside a node that gives the actor speed.",
                        .fields = {durationField("look_ahead", "Look ahead",
                                                 "How long before a wall it starts to turn.",
                                                 1.0)}},
         .caption = "{look_ahead} ahead",
         .create = createNode<AvoidWalls>},
        2);
}

} // namespace sandtable
