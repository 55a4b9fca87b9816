#include "brain/Choices.h"

namespace sandtable {
namespace {

class Switch final : public ValueChooser {
public:
    using ValueChooser::ValueChooser;

private:
    bool reconsiders() const override { return false; }
};

} // namespace

NodeType describeSwitch() {
    return {.descriptor =
                {.id = "switch",
                 .label = "Switch",
                 .category = "Flow",
                 .help =
                     "As it starts, picks the first Case or Range that holds its value, and "
                     "runs that to its end. Any other child takes every value. Fails if none fits.",
                 .fields = {ValueChooser::valueField()}},
            .kind = NodeKind::Composite,
            .caption = "On {value}",
            .branches = {"case", "range"},
            .create = createNode<Switch>};
}

} // namespace sandtable
