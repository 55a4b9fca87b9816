#include "project/scenarios/Descriptors.h"

#include "base/CommonFields.h"

namespace sandtable {
namespace {

FieldDescriptor optionalFormula(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Formula,
            .defaultValue = Binding(),
            .optional = true};
}

FieldDescriptor plainTextField(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Text,
            .defaultValue = ""};
}

/// Whom an assertion or a measure is about, and what must be so of them.
std::vector<FieldDescriptor> aroundSubjectFields(std::vector<FieldDescriptor> first,
                                                 const std::vector<FieldDescriptor>& last) {
    FieldDescriptor event =
        optionalReference("event", "Gets event", "It counts only on a tick on which it gets this.",
                          "event", "Any tick");
    event.offersBuiltIns = true;
    first.insert(
        first.end(),
        {choiceField("who", "Who", "The actors that it is about.",
                     {"everyone", "team", "archetype", "actor"}),
         onlyIf({"who", {"team"}}, referenceField("team", "Team", "Its members.", "team")),
         onlyIf({"who", {"archetype"}},
                referenceField("archetype", "Archetype",
                               "Placed or spawned, and also those based on it.", "archetype")),
         onlyIf({"who", {"actor"}},
                plainTextField("actor", "Actor", "The name of a placed actor.")),
         optionalFormula("condition", "Condition",
                         "An expression that must hold, with the actor as self."),
         plainTextField("running", "Runs node",
                        "The name of a state or another node that it must be running."),
         event});
    first.insert(first.end(), last.begin(), last.end());
    return first;
}

} // namespace

const TypeDescriptor& scenarioDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "scenario",
        .label = "Scenario",
        .help = "A run that is kept as a test: a level, recorded inputs, and what must hold.",
        .fields = {
            referenceField("level", "Level", "The one that it runs.", "level"),
            numberField("seconds", "Lasts", "How long a run goes on at most.", 30, "s", 86'400),
            optionalFormula("ends_when", "Ends when",
                            "A run ends early once this holds for any actor."),
            wholeField("seeds", "Seeds", "How many runs to make, for each set of swept values.", 1,
                       1, 100'000),
            wholeField("first_seed", "First seed", "The others count up from it.", 0, 0,
                       1'000'000'000),
            optionalReference(
                "swap_team", "Swap sides of",
                "Each seed is run a second time, with this team starting where the other does.",
                "team", "Nobody"),
            optionalReference("swap_with", "Swap with", "The other team.", "team", "Nobody")}};
    return descriptor;
}

const TypeDescriptor& assertionDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "assertion",
        .label = "Assertion",
        .help = "What must be so in every run of its scenario. It is checked after each tick.",
        .fields = aroundSubjectFields(
            {choiceField("rule", "Rule", "When it must be so.",
                         {"always", "never", "within", "at_end"}),
             onlyIf({"rule", {"within"}},
                    numberField("seconds", "Within", "From the start, or from what sets it off.",
                                10, "s", 86'400)),
             onlyIf({"rule", {"within"}},
                    optionalFormula(
                        "after", "Set off by",
                        "The time starts whenever this comes to hold for any of the actors."))},
            {choiceField("of", "So for",
                         "One of the actors, or each. With none left, it is not so.",
                         {"any", "each"})})};
    return descriptor;
}

const TypeDescriptor& measureDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "measure",
        .label = "Measure",
        .help = "A number that each run of its scenario gives.",
        .fields = aroundSubjectFields(
            {optionalFormula("value", "Value",
                             "What an actor gives, if it counts. With none, it gives 1.")},
            {choiceField("over_actors", "Of the actors", "How their values make one for the tick.",
                         {"sum", "mean", "least", "most"}),
             choiceField(
                 "over_time", "Of the ticks",
                 "How those make one for the run. Seconds weighs each by its length, and First "
                 "gives the time until one is not zero.",
                 {"at_end", "sum", "mean", "least", "most", "seconds", "first"})})};
    return descriptor;
}

const TypeDescriptor& sweepDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "sweep",
        .label = "Sweep",
        .help = "Runs its scenario with each of several values for one number of the project.",
        .fields = {
            {.id = "values",
             .label = "Values",
             .help = "With several sweeps, every combination is run.",
             .defaultValue = ValueList(),
             .isList = true},
            boolField("pooled", "Pooled",
                      "Report the runs of all its values as one, as when it only swaps the sides.",
                      false),
            plainTextField(
                "target", "Target",
                "The kind of object, its document if it lies in one, its id, its section and "
                "its field: archetype/guard/sight/range.")}};
    return descriptor;
}

} // namespace sandtable
