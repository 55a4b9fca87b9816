#include "brain/machine/State.h"

namespace sandtable {
namespace {

std::string transitionCaption(const Fields& fields) {
    const auto& on = fields.get<std::string>("on");
    const bool hasCondition = fields["condition"] != Value(true);
    if (on == "condition") {
        return hasCondition ? "{condition}" : "At once";
    }
    std::string trigger = on == "event" ? "On {event}" : "On {on}";
    if (on == "timer") {
        trigger = "After {after}";
    }
    return hasCondition ? trigger + " if {condition}" : trigger;
}

} // namespace

NodeType describeTransition() {
    std::vector<FieldDescriptor> fields{
        referenceField("to", "To", "The state to go to.", "node"),
        {.id = "on",
         .label = "On",
         .help = "What sets it off: its condition alone, an event, time in the state, or how the "
                 "state's child ended.",
         .type = FieldType::Choice,
         .defaultValue = "condition",
         .choices = {"condition", "event", "timer", "success", "failure", "end"}},
        durationField("after", "After", "How long the state must have been active.", 1)};
    fields.back().usedIf = {"on", {"timer"}};
    std::ranges::move(EventFilter::fields({"on", {"event"}}), std::back_inserter(fields));
    fields.push_back(Gate::field(
        "It is taken only if this holds. On an event, it can read payload and sender."));
    fields.push_back(
        {.id = "reenter",
         .label = "Re-enter",
         .help = "Take it even if the state that it leads to is active, and restart that.",
         .type = FieldType::Bool,
         .defaultValue = false});
    return {.descriptor = {.id = "transition",
                           .label = "Transition",
                           .category = "States",
                           .help = "A way from the state above it to another state of its machine.",
                           .fields = std::move(fields)},
            .kind = NodeKind::Branch,
            .mostChildren = 0,
            .attachments = {"only_if", "on_transition"},
            .chooseCaption = transitionCaption,
            .create = createNode<Transition>};
}

} // namespace sandtable
