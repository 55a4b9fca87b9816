#include "brain/machine/State.h"

namespace sandtable {

NodeType describeFinalState() {
    return {
        .descriptor = {.id = "final_state",
                       .label = "Final State",
                       .category = "States",
                       .help =
                           "Ends its machine with a result. Inside a state, it gives that state "
                           "the result instead, for its transitions to act on.",
                       .fields = {{.id = "result",
                                   .label = "Result",
                                   .help = "The result to give.",
                                   .type = FieldType::Choice,
                                   .defaultValue = "success",
                                   .choices = {"success", "failure"}}}},
        .kind = NodeKind::State,
        .caption = "Ends in {result}",
        .mostChildren = 0,
        .attachments = {"on_enter"},
        .create = createNode<State>};
}

} // namespace sandtable
