#include "agents/steering/FlockSettings.h"

#include "base/CommonFields.h"

namespace sandtable {

const TypeDescriptor& flockDescriptor() {
    constexpr steering::FlockRules usual;
    static const TypeDescriptor descriptor{
        .id = "flock",
        .label = "Flock",
        .help =
            "How those who run a Flock node for it move together. It can be tuned while playing.",
        .fields = {
            numberField("separation_range", "Separation range", "Nearer than this, others repel.",
                        usual.separationRange, "m", 1000),
            numberField("perception_range", "Perception range",
                        "Nearer than this, others are followed.", usual.perceptionRange, "m", 1000),
            numberField("separation", "Separation", "How hard each keeps away from those too near.",
                        usual.separation, "", 100),
            numberField("alignment", "Alignment", "How quickly each takes on the others' velocity.",
                        usual.alignment, "", 10),
            numberField("cohesion", "Cohesion", "How hard each makes for the others' middle.",
                        usual.cohesion, "", 100),
            numberField("least_speed", "Least speed", "None goes slower by choice.",
                        usual.leastSpeed, "m/s", 100),
            numberField("greatest_speed", "Greatest speed",
                        "None goes faster, unless a node of higher priority asks.",
                        usual.greatestSpeed, "m/s", 100, 0.01)}};
    return descriptor;
}

steering::FlockRules flockRulesOf(const Fields& flock) {
    return {flock.get<double>("separation_range"), flock.get<double>("perception_range"),
            flock.get<double>("separation"),       flock.get<double>("alignment"),
            flock.get<double>("cohesion"),         flock.get<double>("least_speed"),
            flock.get<double>("greatest_speed")};
}

} // namespace sandtable
