#include "brain/planning/Planner.h"

#include "base/Limits.h"

namespace sandtable {

NodeType describePlanner() {
    constexpr double largest = 1e9;
    return {
        .descriptor =
            {.id = "planner",
             .label = "Planner",
             .category = "Planning",
             .help = "The root of a model for a Plan node to search. The graph's local keys are "
                     "its variables, and the Plan Actions below it change them.",
             .fields = {effectsField("start", "Start",
                                     "Reads the variables as a plan starts, such as hp = health."),
                        {.id = "ends_when",
                         .label = "Ends when",
                         .help = "An imagined sequence ends once this holds.",
                         .type = FieldType::Bool,
                         .defaultValue = false,
                         .bindable = true},
                        {.id = "reward",
                         .label = "Reward",
                         .help =
                             "What a sequence is worth at its end, on any scale. More is better.",
                         .defaultValue = 0.0,
                         .min = -largest,
                         .max = largest,
                         .bindable = true},
                        wholeField("horizon", "Horizon", "The most actions in a sequence.", 6, 1,
                                   limits::planHorizon)}},
        .kind = NodeKind::Composite,
        .caption = "Reward: {reward}",
        .mostChildren = limits::planActions,
        .branches = {"plan_action"},
        .rootOf = GraphKind::Planner,
        .create = createNode<Planner>};
}

} // namespace sandtable
