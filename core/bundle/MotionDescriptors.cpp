#include "bundle/MotionDescriptors.h"

#include "base/CommonFields.h"
#include "nav/PathFinder.h"

namespace sandtable {

const TypeDescriptor& navigationComponent() {
    const FieldCondition walks{"flies", {false}};
    static const TypeDescriptor descriptor{
        .id = "navigation",
        .label = "Navigation",
        .help = "Finds paths and walks them, or steers.",
        .fields = {
            {.id = "agent_type",
             .label = "Agent type",
             .help = "Its size, and what each material costs it.",
             .type = FieldType::Reference,
             .defaultValue = Id(),
             .refersTo = "agent_type",
             .required = true},
            {.id = "top_speed",
             .label = "Top speed",
             .help = "No node makes the actor go faster than this.",
             .defaultValue = 5.0,
             .unit = "m/s",
             .min = 0.01,
             .max = 100},
            {.id = "acceleration",
             .label = "Acceleration",
             .help = "How quickly it speeds up and slows down.",
             .defaultValue = 10.0,
             .unit = "m/s²",
             .min = 0.01,
             .max = 1000},
            {.id = "turn_rate",
             .label = "Turn rate",
             .help = "How quickly it turns to face the way it is going.",
             .defaultValue = 360.0,
             .unit = "°/s",
             .min = 0,
             .max = 36'000},
            boolField("flies", "Flies",
                      "It goes straight, through walls and other actors. It steers at the height "
                      "that it has.",
                      false),
            {.id = "in_a_crowd",
             .label = "In a crowd",
             .help = "All but the last avoid one another. While it is at rest, the first is nudged "
                     "aside, and the second is not.",
             .type = FieldType::Choice,
             .defaultValue = std::string(mannerNames.front()),
             .choices = {mannerNames.begin(), mannerNames.end()},
             .usedIf = walks},
            {.id = "on",
             .label = "Paths on",
             .help = "What it searches: the navmesh, the level's cells, or a waypoint graph.",
             .type = FieldType::Choice,
             .defaultValue = std::string(pathSpaceNames.front()),
             .choices = {pathSpaceNames.begin(), pathSpaceNames.end()},
             .usedIf = walks},
            {.id = "waypoints",
             .label = "Waypoints",
             .help = "With none, the level's first graph, or else one that is generated.",
             .type = FieldType::Reference,
             .defaultValue = Id(),
             .refersTo = "waypoint_graph",
             .optional = true,
             .usedIf = {"on", {"waypoints"}}},
            {.id = "algorithm",
             .label = "Algorithm",
             .help = "The first two may not find the cheapest path. Preprocessed is the "
                     "fastest that does.",
             .type = FieldType::Choice,
             .defaultValue = std::string(algorithmNames.back()),
             .choices = {algorithmNames.begin(), algorithmNames.end()},
             .usedIf = walks},
            {.id = "search_budget",
             .label = "Search budget",
             .help = "A move fails as out of budget after closing this many nodes. 0 is no "
                     "limit.",
             .type = FieldType::Int,
             .defaultValue = 0,
             .unit = "nodes",
             .min = 0,
             .max = 100'000'000,
             .usedIf = walks}}};
    return descriptor;
}

const TypeDescriptor& obstacleComponent() {
    static const TypeDescriptor descriptor{
        .id = "obstacle",
        .label = "Obstacle",
        .help = "Paths go round the actor wherever it comes to rest. It does nothing on an actor "
                "that navigates.",
        .fields = {{.id = "size",
                    .label = "Size",
                    .help = "Length, height and width.",
                    .type = FieldType::Vector,
                    .defaultValue = Vec3(1.0),
                    .unit = "m",
                    .min = 0.1,
                    .max = 100}}};
    return descriptor;
}

} // namespace sandtable
