#include "brain/Choices.h"

namespace sandtable {
namespace {

class DecideByValue final : public ValueChooser {
public:
    using ValueChooser::ValueChooser;

private:
    bool reconsiders() const override { return true; }
};

} // namespace

NodeType describeDecideByValue() {
    return {
        .descriptor = {.id = "decide_by_value",
                       .label = "Decide by Value",
                       .category = "Decisions",
                       .help =
                           "On every tick, follows the first Case or Range that holds its value. "
                           "Any other child takes every value. Fails if none fits.",
                       .fields = {ValueChooser::valueField()}},
        .kind = NodeKind::Composite,
        .caption = "On {value}",
        .branches = {"case", "range"},
        .rootOf = GraphKind::DecisionTree,
        .create = createNode<DecideByValue>};
}

} // namespace sandtable
