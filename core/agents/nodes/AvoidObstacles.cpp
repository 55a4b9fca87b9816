#include "agents/steering/AvoidAction.h"

namespace sandtable {

NodeType describeAvoidObstacles() {
    return SteeringAction::describe(
        {.descriptor = {.id = "avoid_obstacles",
                        .label = "Avoid Obstacles",
                        .help =
                            "Swerves round other actors that walk or have solid bodies. It runs "
                            "until it is stopped, beside a node that gives the actor speed.",
                        .fields = {durationField("look_ahead", "Look ahead",
                                                 "How long before a collision it starts to swerve.",
                                                 1.5)}},
         .caption = "{look_ahead} ahead",
         .create = createNode<AvoidAction<Behaviour::Kind::AvoidObstacles>>},
        2);
}

} // namespace sandtable
