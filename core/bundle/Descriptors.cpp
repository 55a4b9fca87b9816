#include "bundle/Descriptors.h"

#include "bundle/MotionDescriptors.h"
#include "nav/grid/GridRules.h"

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
             .max = 100'000},
            {.id = "path_budget",
             .label = "Path budget",
             .help = "The work that finding paths may take in one tick. Those who do not get their "
                     "turn keep to their old paths, and come first on the next.",
             .type = FieldType::Int,
             .defaultValue = usualPathBudget,
             .unit = "nodes",
             .min = 1,
             .max = 100'000'000},
            {.id = "plugins",
             .label = "Plugins",
             .help = "Libraries of native scripts and nodes, by their paths from the project's "
                     "folder. The editor asks before it loads one.",
             .type = FieldType::Text,
             .defaultValue = ValueList(),
             .isList = true}}};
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

} // namespace sandtable
