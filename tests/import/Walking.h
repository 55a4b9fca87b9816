#pragma once

#include "bundle/Descriptors.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "sim/World.h"
#include "tests/support/Projects.h"

namespace sandtable {

/// Where an actor of `archetype` that starts at `from` is after a time, with no other about.
inline Vec3 placeAfter(Project project, const Id& level, const Id& archetype, const Vec3& from,
                       int seconds) {
    project.levels.at(level).edit().actors = {};
    placeActor(project, {ObjectKind::Actor, Id("tried"), level}, archetype, from, 0);
    const Compilation compilation = compile(project, {Jobs()}, {.onlyLevel = level});
    if (!compilation.bundle()) {
        throw std::runtime_error(compilation.problems.front().toString());
    }
    World world(compilation.bundle(), 0, 0);
    while (world.tick() < std::int64_t{60} * seconds) {
        world.step(Jobs());
    }
    return world.pose(0).position;
}

inline Vec3 endOfWalk(Project project, const Id& level, const Vec3& from, const Vec3& to) {
    const ObjectRef graph = addObject(project, ObjectKind::Graph, "Walk");
    addNode(project.graphs.at(graph.id).edit(), Id("move"), "move_to", {});
    project.graphs.at(graph.id).edit().nodes.at(Id("move")).fields.values = {{"goal", to},
                                                                             {"speed", 4.0}};
    const ObjectRef walker = addArchetype(project, "Walker");
    addComponent(project, walker, *findComponentType("navigation"));
    project.archetypes.at(walker.id).edit().components["brain"].values["graph"] = graph.id;
    return placeAfter(project, level, walker.id, from, 60);
}

inline Vec3 restOfBody(Project project, const Id& level, const Vec3& from) {
    const ObjectRef box = addObject(project, ObjectKind::Archetype, "Box");
    addComponent(project, box, *findComponentType("body"));
    return placeAfter(project, level, box.id, from, 3);
}

} // namespace sandtable
