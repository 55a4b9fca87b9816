#include "agents/steering/ApproachAction.h"

namespace sandtable {

NodeType describeArrive() {
    return SteeringAction::describe(
        {.descriptor =
             {.id = "arrive",
              .label = "Arrive",
              .help = "Heads straight for a point, slows so as to stop on it, and succeeds there.",
              .fields = {SteeringAction::targetField("It is read on every think."),
                         MoveAction::speedField(3.0),
                         SteeringAction::distanceField(
                             "within", "Within",
                             "How close counts as getting there. At 0 it never ends.", 0.1)}},
         .caption = "{target}",
         .create = createNode<ApproachAction<Behaviour::Kind::Arrive>>});
}

} // namespace sandtable
