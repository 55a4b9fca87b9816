#include "bundle/GameplayDescriptors.h"

#include "base/CommonFields.h"

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 12> controlActionNames{
    "walk_up", "walk_left", "walk_down", "walk_right", "walk_to", "sneak",
    "sprint",  "use",       "throw",     "attack",     "select",  "order"};

std::vector<std::string> controlKeyNames() {
    std::vector<std::string> names{"left_click", "right_click", "space", "shift", "ctrl",
                                   "enter",      "up",          "down",  "left",  "right"};
    for (const char key : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")) {
        names.emplace_back(1, key);
    }
    return names;
}

} // namespace

const TypeDescriptor& pickupComponent() {
    static const TypeDescriptor descriptor{
        .id = "pickup",
        .label = "Pickup",
        .help = "Gives something to the nearest walker that comes by and has a use for it.",
        .fields = {
            choiceField("gives", "Gives", "A weapon comes with a full magazine.",
                        {"health", "stock", "weapon"}),
            onlyIf({"gives", {"stock"}},
                   referenceField("stock", "Stock", "An int field that the taker must have.",
                                  "component_field")),
            onlyIf({"gives", {"weapon"}},
                   referenceField("weapon", "Weapon", "The taker must have Weapons.", "weapon")),
            onlyIf({"gives", {"health", "stock"}},
                   wholeField("amount", "Amount",
                              "Of a stock, 0 is whatever the pickup itself holds, as loot does.",
                              25, 0, 1e9)),
            numberField("reach", "Reach", "How near the taker must come.", 0.8, "m", 100),
            optionalReference("team", "Only for", "The one team that can take it.", "team",
                              "Everyone"),
            numberField("returns_after", "Returns after",
                        "Until then no query finds it. At 0 it is gone for good.", 0, "s",
                        86'400)}};
    return descriptor;
}

const TypeDescriptor& respawnComponent() {
    static const TypeDescriptor descriptor{
        .id = "respawn",
        .label = "Respawn",
        .help = "When damage kills the actor, a new one like it comes in.",
        .fields = {numberField("delay", "After", "From its death.", 3, "s", 86'400),
                   wholeField("times", "Times", "How often. 0 is no end.", 0, 0, 1e6),
                   optionalReference("at", "At",
                                     "Of these markers, the one furthest from any enemy.",
                                     "marker_type", "Where it started")}};
    return descriptor;
}

const TypeDescriptor& playerComponent() {
    static const TypeDescriptor descriptor{
        .id = "player",
        .label = "Player",
        .help = "The project's controls work this actor. Its brain runs until the first of them is "
                "pressed.",
        .fields = {
            numberField("walk_speed", "Walk", "Its speed with neither of the others held.", 2.5,
                        "m/s", 100, 0.01),
            numberField("sneak_speed", "Sneak", "Slow steps are quiet.", 1, "m/s", 100, 0.01),
            numberField("sprint_speed", "Sprint", "Up to its top speed.", 5, "m/s", 100, 0.01),
            numberField("reach", "Reach", "Use works the nearest door or slot within this.", 1.5,
                        "m", 100),
            optionalReference("throws", "Throws", "An archetype with a dynamic body.", "archetype",
                              "Nothing"),
            numberField("throw_speed", "Throw speed",
                        "It lands at the pointer, if this takes it so far.", 11, "m/s", 100, 0.1),
            numberField("throw_interval", "Throw interval", "From one throw to the next.", 0.5, "s",
                        3600),
            boolField("keeps_brain", "Keeps its brain",
                      "For a graph that only keeps score or reacts.", false)}};
    return descriptor;
}

const TypeDescriptor& controlDescriptor() {
    const FieldCondition orders{"action", {"order"}};
    static const TypeDescriptor descriptor{
        .id = "control",
        .label = "Control",
        .help = "What a key or a click does while the level is played.",
        .fields = {
            choiceField("key", "Key",
                        "It wins over the editor's own shortcut while the level has the focus.",
                        controlKeyNames()),
            choiceField("action", "Action",
                        "All but the last two work the actor with a Player component. Select drags "
                        "a box round units, and Order sends those an event.",
                        {controlActionNames.begin(), controlActionNames.end()}),
            onlyIf(
                {"action", {"select"}},
                optionalReference("team", "Team", "Whose walkers can be selected.", "team", "Any")),
            onlyIf(orders, referenceField("event", "Event",
                                          "A vector payload is the place under the pointer, and an "
                                          "actor payload is the actor there.",
                                          "event")),
            onlyIf(orders, optionalReference("on", "Only on",
                                             "The tag that the actor under the pointer must have. "
                                             "It then wins over the key's other orders.",
                                             "tag", "Anywhere"))}};
    return descriptor;
}

std::vector<Record> missingUsualControls(const std::vector<Record>& declared) {
    constexpr std::array<std::array<const char*, 3>, 9> usual{{{"Walk up", "W", "walk_up"},
                                                               {"Walk left", "A", "walk_left"},
                                                               {"Walk down", "S", "walk_down"},
                                                               {"Walk right", "D", "walk_right"},
                                                               {"Sneak", "C", "sneak"},
                                                               {"Sprint", "shift", "sprint"},
                                                               {"Use", "E", "use"},
                                                               {"Throw", "Q", "throw"},
                                                               {"Attack", "space", "attack"}}};
    std::vector<Record> missing;
    for (const auto& [name, key, action] : usual) {
        Record control{Id(action), name, Fields(controlDescriptor())};
        control.fields["key"] = key;
        control.fields["action"] = action;
        if (std::ranges::none_of(declared, [&](const Record& other) {
                return other.fields["key"] == control.fields["key"] ||
                       actionOf(other) == actionOf(control);
            })) {
            missing.push_back(std::move(control));
        }
    }
    return missing;
}

std::vector<Record> controlsInPlay(const std::vector<Record>& declared) {
    std::vector<Record> controls = declared;
    if (std::ranges::none_of(declared, [](const Record& control) {
            return actionOf(control) <= ControlAction::WalkTo;
        })) {
        std::ranges::move(missingUsualControls(declared), std::back_inserter(controls));
    }
    return controls;
}

ControlAction actionOf(const Record& control) {
    return valueNamed<ControlAction>(controlActionNames, control.fields.get<std::string>("action"));
}

} // namespace sandtable
