#include "agents/Components.h"

#include "base/CommonFields.h"

namespace sandtable {

const TypeDescriptor& brainComponent() {
    static const TypeDescriptor descriptor{
        .id = "brain",
        .label = "Brain",
        .help = "Runs a graph.",
        .fields = {{.id = "graph",
                    .label = "Graph",
                    .help = "The graph that decides what the actor does.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "graph"},
                   {.id = "think_every",
                    .label = "Think interval",
                    .help = "Think on one tick in this many, to save time. Actors take turns, so "
                            "the work is spread.",
                    .type = FieldType::Int,
                    .defaultValue = 1,
                    .min = 1,
                    .max = 3600}}};
    return descriptor;
}

const TypeDescriptor& teamComponent() {
    static const TypeDescriptor descriptor{
        .id = "team",
        .label = "Team",
        .help = "Actors of different teams are enemies. An actor with no team is nobody's enemy.",
        .fields = {{.id = "team",
                    .label = "Team",
                    .help = "The side that the actor is on, and whose team keys it shares.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "team"}}};
    return descriptor;
}

const TypeDescriptor& tagsComponent() {
    static const TypeDescriptor descriptor{
        .id = "tags",
        .label = "Tags",
        .help = "What queries know the actor as.",
        .fields = {referenceList("tags", "Tags", "A Tagged Actors step finds it by any of these.",
                                 "tag")}};
    return descriptor;
}

const TypeDescriptor& tagDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "tag",
        .label = "Tag",
        .help = "A kind of actor or of slot, such as a mine or cover, for graphs to ask for.",
        .fields = {{.id = "colour",
                    .label = "Colour",
                    .help = "How its slots look in the level.",
                    .type = FieldType::Colour,
                    .defaultValue = "#5eead4"}}};
    return descriptor;
}

const TypeDescriptor& patrolComponent() {
    static const TypeDescriptor descriptor{
        .id = "patrol",
        .label = "Patrol",
        .help = "Gives the Patrol node a route, so that one graph serves many actors.",
        .fields = {{.id = "route",
                    .label = "Route",
                    .help = "The route that the actor walks.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "route"}}};
    return descriptor;
}

const TypeDescriptor& teamDescriptor() {
    static const TypeDescriptor descriptor{.id = "team",
                                           .label = "Team",
                                           .help = "A side. Every other team is its enemy.",
                                           .fields = {{.id = "colour",
                                                       .label = "Colour",
                                                       .help = "The colour of the team's actors.",
                                                       .type = FieldType::Colour,
                                                       .defaultValue = "#4c9aff"}}};
    return descriptor;
}

const TypeDescriptor& routeDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "route",
        .label = "Route",
        .help = "Points that an actor's Patrol node walks to in turn. Each can have a wait and a "
                "facing.",
        .fields = {{.id = "loop",
                    .label = "Loop",
                    .help = "Go from the last point to the first, rather than back the same way.",
                    .type = FieldType::Bool,
                    .defaultValue = true}}};
    return descriptor;
}

const TypeDescriptor& routePointDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "route_point",
        .label = "Route point",
        .help = "Where an actor on the route stops, and what it does there.",
        .fields = {{.id = "position",
                    .label = "Position",
                    .help = "Where it is.",
                    .type = FieldType::Vector,
                    .defaultValue = Vec3(0.0),
                    .unit = "m",
                    .min = -maxCoordinate,
                    .max = maxCoordinate},
                   {.id = "wait",
                    .label = "Wait",
                    .help = "How long to stand here, on top of the Patrol node's pause.",
                    .defaultValue = 0.0,
                    .unit = "s",
                    .min = 0,
                    .max = 86'400},
                   {.id = "turns",
                    .label = "Turn here",
                    .help = "Face a set way while standing here.",
                    .type = FieldType::Bool,
                    .defaultValue = false},
                   {.id = "facing",
                    .label = "Facing",
                    .help = "0 is to the right, and 90 is up the screen.",
                    .defaultValue = 0.0,
                    .unit = "°",
                    .min = -360,
                    .max = 360,
                    .usedIf = {"turns", {true}}}}};
    return descriptor;
}

} // namespace sandtable
