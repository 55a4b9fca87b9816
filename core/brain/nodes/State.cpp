#include "brain/machine/State.h"

namespace sandtable {

NodeType describeState() {
    return {
        .descriptor = {.id = "state",
                       .label = "State",
                       .category = "States",
                       .help =
                           "While it is active, its child is ticked, and starts again whenever it "
                           "has ended. States below it are inside it.",
                       .fields = {Region::historyField()}},
        .kind = NodeKind::State,
        .attachments = {"state", "final_state", "any_state", "transition", "on_enter", "on_exit"},
        .chooseCaption = [](const Fields& fields) -> std::string {
            return fields["history"] == Value("none") ? "State" : "With {history} history";
        },
        .create = createNode<State>};
}

} // namespace sandtable
