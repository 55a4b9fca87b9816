#include "agents/steering/AvoidAction.h"

namespace sandtable {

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
         .create = createNode<AvoidAction<Behaviour::Kind::AvoidWalls>>},
        2);
}

} // namespace sandtable
