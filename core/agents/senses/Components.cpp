#include "agents/senses/Components.h"

#include "base/CommonFields.h"

namespace sandtable {

const TypeDescriptor& sightComponent() {
    static const TypeDescriptor descriptor{
        .id = "sight",
        .label = "Sight",
        .help = "Sees enemies inside a cone, unless something is in the way.",
        .fields = {
            numberField("range", "Range", "How far away it can notice an enemy.", 10, "m", 1000),
            numberField("lose_range", "Lose range",
                        "Once seen, an enemy is kept out to here, or to the Range if that is more.",
                        0, "m", 1000),
            numberField("angle", "Angle", "The whole width of the cone.", 90, "°", 360),
            numberField("eye_height", "Eye height",
                        "The actor looks from this height, at the same height on its enemy.", 1.6,
                        "m", 100),
            numberField("notice_time", "Notice time",
                        "How long suspicion takes to fill, in full light at the edge of the range. "
                        "Close up it takes half that. At 0 it sees at once.",
                        0, "s", 3600),
            numberField("calm_time", "Calm time", "How long full suspicion takes to drain.", 3, "s",
                        3600),
            optionalReference("light", "Light",
                              "The data layer that scales suspicion, where the enemy stands. At 0 "
                              "it goes unnoticed.",
                              "data_layer", "Full everywhere"),
            numberField("near_range", "Sees in the dark", "Nearer than this, light counts as full.",
                        0, "m", 1000)}};
    return descriptor;
}

const TypeDescriptor& hearingComponent() {
    static const TypeDescriptor descriptor{
        .id = "hearing",
        .label = "Hearing",
        .help = "Hears a noise if the way round the walls is within the noise's range.",
        .fields = {
            numberField("keenness", "Keenness", "At 2 it hears from twice as far.", 1, "×", 5)}};
    return descriptor;
}

const TypeDescriptor& touchComponent() {
    static const TypeDescriptor descriptor{
        .id = "touch",
        .label = "Touch",
        .help = "Feels an enemy that comes close, from any side and in any light.",
        .fields = {
            numberField("reach", "Reach", "From its own middle to the enemy's.", 1, "m", 100),
            boolField("feels_damage", "Feels damage",
                      "When an enemy hurts it, it learns where that stands.", true)}};
    return descriptor;
}

const TypeDescriptor& memoryComponent() {
    static const TypeDescriptor descriptor{
        .id = "memory",
        .label = "Memory",
        .help = "How soon what is sensed sinks in, and how long it stays. An actor with senses and "
                "no Memory has the defaults.",
        .fields = {
            numberField("reaction_delay", "Reaction delay",
                        "From sensing something until the brain knows.", 0, "s", 60),
            numberField("fades_in", "Fades in",
                        "An enemy or a noise is forgotten this long after it was last sensed.", 30,
                        "s", 86'400),
            wholeField(
                "capacity", "Tracks up to",
                "How many enemies it keeps in mind: the nearest in view, and then the latest.", 8,
                1, 64)}};
    return descriptor;
}

const TypeDescriptor& footstepsComponent() {
    static const TypeDescriptor descriptor{
        .id = "footsteps",
        .label = "Footsteps",
        .help = "Makes a noise with each step, which its own team ignores.",
        .fields = {numberField("range", "Range at 1 m/s",
                               "How far a step is heard. At twice the speed it is twice as far.", 2,
                               "m", 50),
                   numberField("stride", "Stride", "From one step to the next.", 1, "m", 100, 0.1),
                   optionalReference("floor", "Floor",
                                     "The data layer that scales the range, where it treads.",
                                     "data_layer", "The same everywhere")}};
    return descriptor;
}

} // namespace sandtable
