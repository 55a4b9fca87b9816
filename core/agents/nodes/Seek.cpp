#include "agents/steering/ApproachAction.h"

namespace sandtable {

NodeType describeSeek() {
    return SteeringAction::describe(
        {.descriptor =
             {.id = "seek",
              .label = "Seek",
              .help =
                  "Heads straight for a point without slowing, and succeeds on getting near it.",
              .fields = {SteeringAction::targetField("It is read on every think."),
                         MoveAction::speedField(3.0),
                         SteeringAction::distanceField(
                             "within", "Within",
                             "How close counts as getting there. At 0 it never ends.", 0.5)}},
         .caption = "{target}",
         .create = createNode<ApproachAction<Behaviour::Kind::Seek>>});
}

} // namespace sandtable
