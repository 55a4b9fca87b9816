#include "brain/Gate.h"
#include "brain/planning/Planner.h"

namespace sandtable {
namespace {

std::string planActionCaption(const Fields& fields) {
    std::string when = fields["condition"] == Value(true) ? "Always possible" : "If {condition}";
    if (std::holds_alternative<Binding>(fields["chance"])) {
        return when + ", by chance";
    }
    return fields["chance"] == Value(100.0) ? when : when + ", {chance} of the time";
}

} // namespace

NodeType describePlanAction() {
    return {.descriptor =
                {.id = "plan_action",
                 .label = "Plan Action",
                 .category = "Planning",
                 .help = "Something that a planner can imagine doing. If it is chosen, the action "
                         "or graph below it runs.",
                 .fields = {Gate::field("It is possible only while this holds."),
                            effectsField("effects", "Effects",
                                         "What it is imagined to change, such as clock += 3."),
                            {.id = "chance",
                             .label = "Chance",
                             .help = "How often it is imagined to come off.",
                             .defaultValue = 100.0,
                             .unit = "%",
                             .min = 0,
                             .max = 100,
                             .bindable = true},
                            effectsField("otherwise", "Otherwise",
                                         "What changes instead, if it does not come off.")}},
            .kind = NodeKind::Branch,
            .chooseCaption = planActionCaption,
            .create = createNode<PlanAction>};
}

} // namespace sandtable
