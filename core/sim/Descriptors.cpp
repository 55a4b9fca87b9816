#include "sim/Descriptors.h"

#include "agents/Components.h"
#include "motion/Components.h"
#include "nav/Markup.h"
#include "nav/grid/GridRules.h"
#include "physics/Body.h"

#include <algorithm>

namespace sandtable {

const TypeDescriptor& projectDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "project",
        .label = "Project",
        .help = "Settings for every level.",
        .fields = {
            {.id = "start_level",
             .label = "Start level",
             .help = "The level that opens and runs unless another is asked for.",
             .type = FieldType::Reference,
             .defaultValue = Id(),
             .refersTo = "level",
             .required = true},
            {.id = "tick_rate",
             .label = "Tick rate",
             .help = "How many steps the simulation takes in a second.",
             .type = FieldType::Int,
             .defaultValue = 60,
             .unit = "Hz",
             .min = 10,
             .max = 1000},
            {.id = "reset_interval",
             .label = "Checkpoint every",
             .help = "Physics starts afresh this often, so that a run can be restored there.",
             .type = FieldType::Int,
             .defaultValue = 60,
             .unit = "ticks",
             .min = 1,
             .max = 100'000}}};
    return descriptor;
}

namespace {

TypeDescriptor describeLevelSettings() {
    TypeDescriptor descriptor{.id = "level",
                              .label = "Level",
                              .help = "Storeys of cells, with all that is placed on them.",
                              .fields = {{.id = "cell_size",
                                          .label = "Cell size",
                                          .help = "The side of one painted cell.",
                                          .defaultValue = 1.0,
                                          .unit = "m",
                                          .min = 0.1,
                                          .max = 16},
                                         {.id = "gravity",
                                          .label = "Gravity",
                                          .help = "How fast loose bodies gain speed downwards.",
                                          .defaultValue = 9.81,
                                          .unit = "m/s²",
                                          .min = 0,
                                          .max = 100}}};
    std::ranges::move(GridRules::fields(), std::back_inserter(descriptor.fields));
    return descriptor;
}

} // namespace

const TypeDescriptor& levelDescriptor() {
    static const TypeDescriptor descriptor = describeLevelSettings();
    return descriptor;
}

const TypeDescriptor& appearanceComponent() {
    static const TypeDescriptor descriptor{
        .id = "appearance",
        .label = "Appearance",
        .help = "How the actor is drawn. It changes no behaviour.",
        .fields = {{.id = "shape",
                    .label = "Shape",
                    .help = "A character is round, and shows which way it faces.",
                    .type = FieldType::Choice,
                    .defaultValue = "character",
                    .choices = {"character", "box"}},
                   {.id = "size",
                    .label = "Size",
                    .help = "Length, height and width.",
                    .type = FieldType::Vector,
                    .defaultValue = Vec3(0.7, 1.8, 0.7),
                    .unit = "m",
                    .min = 0.1,
                    .max = 100},
                   {.id = "colour",
                    .label = "Own colour",
                    .help = "Used when the actor has no team.",
                    .type = FieldType::Colour,
                    .defaultValue = "#b8bec9"}}};
    return descriptor;
}

const TypeDescriptor& doorComponent() {
    static const TypeDescriptor descriptor{
        .id = "door",
        .label = "Door",
        .help = "Makes the actor a door where it starts. A Set Door node works it by its name.",
        .fields = {*doorDescriptor().field("open"), *doorDescriptor().field("size")}};
    return descriptor;
}

const std::vector<const TypeDescriptor*>& componentTypes() {
    static const std::vector<const TypeDescriptor*> types{
        &brainComponent(), &teamComponent(),       &patrolComponent(),
        &sightComponent(), &navigationComponent(), &obstacleComponent(),
        &bodyComponent(),  &doorComponent(),       &appearanceComponent()};
    return types;
}

const TypeDescriptor* findComponentType(std::string_view id) {
    const auto found = std::ranges::find(componentTypes(), id, &TypeDescriptor::id);
    return found == componentTypes().end() ? nullptr : *found;
}

} // namespace sandtable
