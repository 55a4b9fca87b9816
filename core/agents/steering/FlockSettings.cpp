#include "agents/steering/FlockSettings.h"

namespace sandtable {

const TypeDescriptor& flockDescriptor() {
    const auto number = [](const char* id, const char* label, const char* help, double initial,
                           const char* unit, double least, double most) {
        return FieldDescriptor{.id = id,
                               .label = label,
                               .help = help,
                               .defaultValue = initial,
                               .unit = unit,
                               .min = least,
                               .max = most};
    };
    constexpr steering::FlockRules usual;
    static const TypeDescriptor descriptor{
        .id = "flock",
        .label = "Flock",
        .help =
            "How those who run a Flock node for it move together. It can be tuned while playing.",
        .fields = {
            number("separation_range", "Separation range", "Nearer than this, others repel.",
                   usual.separationRange, "m", 0, 1000),
            number("perception_range", "Perception range", "Nearer than this, others are followed.",
                   usual.perceptionRange, "m", 0, 1000),
            number("separation", "Separation", "How hard each keeps away from those too near.",
                   usual.separation, "", 0, 100),
            number("alignment", "Alignment", "How quickly each takes on the others' velocity.",
                   usual.alignment, "", 0, 10),
            number("cohesion", "Cohesion", "How hard each makes for the others' middle.",
                   usual.cohesion, "", 0, 100),
            number("least_speed", "Least speed", "None goes slower by choice.", usual.leastSpeed,
                   "m/s", 0, 100),
            number("greatest_speed", "Greatest speed",
                   "None goes faster, unless a node of higher priority asks.", usual.greatestSpeed,
                   "m/s", 0.01, 100)}};
    return descriptor;
}

steering::FlockRules flockRulesOf(const Fields& flock) {
    return {flock.get<double>("separation_range"), flock.get<double>("perception_range"),
            flock.get<double>("separation"),       flock.get<double>("alignment"),
            flock.get<double>("cohesion"),         flock.get<double>("least_speed"),
            flock.get<double>("greatest_speed")};
}

} // namespace sandtable
