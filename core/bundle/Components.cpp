#include "agents/Components.h"
#include "animation/Animator.h"

#include "agents/combat/Weapon.h"
#include "agents/slots/SlotLayout.h"
#include "base/CommonFields.h"
#include "bundle/Descriptors.h"
#include "bundle/GameplayDescriptors.h"
#include "bundle/MotionDescriptors.h"
#include "bundle/PhysicsDescriptors.h"
#include "nav/Markup.h"

namespace sandtable {

const TypeDescriptor& doorComponent() {
    static const TypeDescriptor descriptor = [] {
        std::vector fields = doorDescriptor().fields;
        std::erase_if(fields, [](const FieldDescriptor& field) {
            return field.id == "position" || field.id == "facing";
        });
        return TypeDescriptor{
            .id = "door",
            .label = "Door",
            .help =
                "Makes the actor a door or a bridge where it starts. A Set Door node works it by "
                "its name. Once the actor is destroyed, a door stands open and a bridge is down.",
            .fields = std::move(fields)};
    }();
    return descriptor;
}

const TypeDescriptor& healthComponent() {
    static const TypeDescriptor descriptor{
        .id = "health",
        .label = "Health",
        .help = "What damage takes from. An expression reads it as health(self).",
        .fields = {
            {.id = "health",
             .label = "Health",
             .help = "At the start, which is also the most that healing gives.",
             .defaultValue = 100.0,
             .min = 0.001,
             .max = 1e9},
            boolField("mortal", "Mortal", "It is destroyed when none is left.", true),
            {.id = "impact_damage",
             .label = "Impact damage",
             .help = "What a collision costs it, for each m/s over the safe speed.",
             .defaultValue = 0.0,
             .min = 0,
             .max = 1e9},
            {.id = "safe_speed",
             .label = "Safe speed",
             .help = "Slower collisions and landings do no harm.",
             .defaultValue = 6.0,
             .unit = "m/s",
             .min = 0,
             .max = 1000},
            onlyIf({"mortal", {true}},
                   optionalReference("drops", "Drops",
                                     "Left where it dies. It takes over the stocks that both have.",
                                     "archetype", "Nothing"))}};
    return descriptor;
}

const TypeDescriptor& cameraComponent() {
    static const TypeDescriptor descriptor{
        .id = "camera",
        .label = "Camera",
        .help = "A point of view that moves with the actor. It changes no behaviour.",
        .fields = {
            {.id = "offset",
             .label = "Offset",
             .help = "From the actor's feet: ahead, up, and to the right.",
             .type = FieldType::Vector,
             .defaultValue = Vec3(0.0, 1.6, 0.0),
             .unit = "m",
             .min = -1000,
             .max = 1000},
            {.id = "pitch",
             .label = "Pitch",
             .help = "Below zero it looks down.",
             .defaultValue = 0.0,
             .unit = "°",
             .min = -90,
             .max = 90},
            {.id = "field_of_view",
             .label = "Field of view",
             .help = "From the left edge to the right.",
             .defaultValue = 75.0,
             .unit = "°",
             .min = 1,
             .max = 170},
            {.id = "near",
             .label = "Near",
             .help = "It shows nothing nearer.",
             .defaultValue = 0.1,
             .unit = "m",
             .min = 0.001,
             .max = 1000},
            {.id = "far",
             .label = "Far",
             .help = "It shows nothing further.",
             .defaultValue = 200.0,
             .unit = "m",
             .min = 0.01,
             .max = maxCoordinate},
            {.id = "priority",
             .label = "Priority",
             .help =
                 "Follow Camera goes with the highest, and the first in actor order among equals.",
             .type = FieldType::Int,
             .defaultValue = 0,
             .min = -1000,
             .max = 1000}}};
    return descriptor;
}

const TypeDescriptor& audioComponent() {
    static const TypeDescriptor descriptor = [] {
        FieldDescriptor event =
            referenceField("event", "Event", "It plays whenever the actor gets this.", "event");
        event.offersBuiltIns = true;
        return TypeDescriptor{
            .id = "audio",
            .label = "Audio",
            .help = "A sound that the preview plays, and shows as spreading rings.",
            .fields = {optionalReference("sound", "Sound",
                                         "One of the sounds in the project's assets folder. A game "
                                         "knows it by its path there.",
                                         "sound"),
                       {.id = "plays",
                        .label = "Plays",
                        .help = "Once as the actor appears, over and over, or on an event.",
                        .type = FieldType::Choice,
                        .defaultValue = "at_start",
                        .choices = {"at_start", "in_a_loop", "on_event"}},
                       onlyIf({"plays", {"on_event"}}, event),
                       {.id = "volume",
                        .label = "Volume",
                        .help = "1 is as it was recorded.",
                        .defaultValue = 1.0,
                        .min = 0,
                        .max = 1},
                       {.id = "range",
                        .label = "Range",
                        .help = "It has faded away at this distance.",
                        .defaultValue = 10.0,
                        .unit = "m",
                        .min = 0.1,
                        .max = 1000}}};
    }();
    return descriptor;
}

const std::vector<const TypeDescriptor*>& componentTypes() {
    static const std::vector<const TypeDescriptor*> types{
        &brainComponent(),      &teamComponent(),     &healthComponent(), &patrolComponent(),
        &sightComponent(),      &hearingComponent(),  &touchComponent(),  &memoryComponent(),
        &footstepsComponent(),  &tagsComponent(),     &slotsComponent(),  &weaponsComponent(),
        &pickupComponent(),     &respawnComponent(),  &playerComponent(), &navigationComponent(),
        &obstacleComponent(),   &bodyComponent(),     &jointComponent(),  &doorComponent(),
        &appearanceComponent(), &animatorComponent(), &cameraComponent(), &audioComponent()};
    return types;
}

const TypeDescriptor* findComponentType(std::string_view id) {
    const auto found = std::ranges::find(componentTypes(), id, &TypeDescriptor::id);
    return found == componentTypes().end() ? nullptr : *found;
}

} // namespace sandtable
