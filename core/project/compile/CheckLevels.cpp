#include "agents/Components.h"
#include "base/Limits.h"
#include "bundle/MakeUp.h"
#include "bundle/MotionDescriptors.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"
#include "project/edits/Arranging.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// What an actor lacks of a component: all of it, or the object that it should refer to.
std::optional<std::string> whatIsLacking(const ActorDefinition& actor, const TypeDescriptor& type) {
    const Fields* component = actor.component(type);
    if (const Fields* body = actor.component(bodyComponent());
        component == nullptr && &type == &navigationComponent() && body != nullptr &&
        ((*body)["motion"] == Value("kinematic") || (*body)["motion"] == Value("character"))) {
        return std::nullopt; // It moves in straight lines instead.
    }
    if (component == nullptr) {
        return type.label + " component";
    }
    for (const FieldDescriptor& field : type.fields) {
        if (!field.required && !field.optional && field.isUsedIn(*component) &&
            (*component)[field.id] == Value(Id())) {
            return std::string(nameOf(referredKind(field)));
        }
    }
    return std::nullopt;
}

std::optional<std::string> whatIsLackingOfSenses(const ActorDefinition& actor) {
    const bool senses = std::ranges::any_of(
        std::array{&sightComponent(), &hearingComponent(), &touchComponent(), &memoryComponent()},
        [&](const TypeDescriptor* type) { return actor.component(*type) != nullptr; });
    return senses ? std::nullopt : std::optional<std::string>("Sight, Hearing or Touch component");
}

void checkMaterials(const Project& project, const LevelDefinition& level, Problems& problems) {
    std::map<Id, std::size_t> missing;
    for (const Storey& storey : level.terrain.storeys()) {
        std::vector<std::size_t> counts;
        for (std::size_t paint = 1; paint < storey.shapes().size(); ++paint) {
            if (storey.shapes()[paint].material.exists) {
                continue;
            }
            if (counts.empty()) {
                counts = storey.cells().countPaints();
            }
            missing[storey.cells().palette()[paint].material] += counts[paint];
        }
    }
    for (const auto& [material, count] : missing) {
        if (count > 0) {
            problems.push_back(problemWith(
                project, {ObjectKind::Level, level.id}, Severity::Error, "level.unknown_material",
                fmt::format("has {} cells of the material \"{}\", which does not exist", count,
                            material.text()),
                "They are shown in pink: paint over them."));
        }
    }
}

void checkParents(const Project& project, const LevelDefinition& level, Problems& problems) {
    std::vector<bool> hasRoot(level.actors.size());
    for (const auto& [child, parent] : childrenInOrder(level.actors)) {
        hasRoot[child] = true;
    }
    for (std::size_t index = 0; index < hasRoot.size(); ++index) {
        const ActorDefinition& actor = level.actors[index];
        const ObjectRef object{ObjectKind::Actor, actor.id, level.id};
        if (!hasRoot[index] && !actor.parent.empty() &&
            isAncestor(*project.levels.at(level.id), actor.id, actor.id)) {
            problems.push_back(problemWith(project, object, Severity::Error, "actor.parent_cycle",
                                           "is its own ancestor", "Give it another parent."));
            return;
        }
    }
}

/// `object` is what to blame: the actor, or else the archetype that it is spawned from.
void checkActorNeeds(const Project& project, const ObjectRef& object, const ActorDefinition& actor,
                     const std::map<Id, Needs>& needsByGraph, Problems& problems) {
    const Fields* brain = actor.component(brainComponent());
    if (brain != nullptr && brain->get<Id>("graph").empty()) {
        problems.push_back(problemWith(project, object, Severity::Warning, "actor.incomplete",
                                       "has no graph, so it will stand still"));
    }
    const Needs* needs = brain != nullptr ? findIn(needsByGraph, brain->get<Id>("graph")) : nullptr;
    if (needs == nullptr) {
        return;
    }
    for (const auto& [component, node] : *needs) {
        if (const auto lacking = component == anySense
                                     ? whatIsLackingOfSenses(actor)
                                     : whatIsLacking(actor, *findComponentType(component))) {
            problems.push_back(problemWith(
                project, object, Severity::Warning, "actor.incomplete",
                fmt::format("has no {}, so its node \"{}\" will fail", *lacking, node)));
        }
    }
}

/// By archetype: the route that it is given whenever it is spawned, or else none.
using Spawned = std::map<Id, Id>;

Spawned spawnedByNodes(const BrainLibrary& library) {
    Spawned spawned;
    for (const GraphDefinition& graph : library.graphs) {
        for (const NodeDefinition& node : graph.nodes) {
            if (node.type->descriptor.id == "spawn") {
                spawned.emplace(node.fields.get<Id>("archetype"), Id());
            }
        }
    }
    return spawned;
}

void addSpawners(const LevelDefinition& level, Spawned& spawned) {
    for (const Record& spawner : level.spawners) {
        const Id& route = spawner.fields.get<Id>("route");
        Id& given = spawned.emplace(spawner.fields.get<Id>("archetype"), route).first->second;
        given = route.empty() ? route : given;
    }
}

void checkSpawnedNeeds(const Project& project, const Spawned& spawned,
                       const std::map<Id, Needs>& needsByGraph, Problems& problems) {
    for (const auto& [id, route] : spawned) {
        if (!project.archetypes.contains(id)) {
            continue;
        }
        const ObjectRef archetype{ObjectKind::Archetype, id};
        ActorDefinition actor = resolveActor(project, archetype);
        giveRoute(actor, route);
        checkActorNeeds(project, archetype, actor, needsByGraph, problems);
    }
}

void checkBridges(const Project& project, const LevelDefinition& level, Problems& problems) {
    for (const Record& door : level.doors) {
        const Block block = blockOf(door.fields);
        if (isBridge(door.fields) && door.fields.get<Id>("deck").empty() &&
            !level.terrain.floorBelow(block.place.position + Vec3(0.0, block.size.y, 0.0))) {
            problems.push_back(
                {.severity = Severity::Warning,
                 .code = "bridge.no_floor",
                 .message = fmt::format(R"(The bridge "{}" has no floor, so it carries nobody.)",
                                        door.name),
                 .fix = "Give it a Deck, or paint floor under it.",
                 .file = fileOf(project, {ObjectKind::Level, level.id}),
                 .place = block.place.position});
        }
    }
}

} // namespace

void checkLevels(const Project& project, const Bundle& bundle,
                 const std::map<Id, Needs>& needsByGraph, Problems& problems) {
    Spawned spawned = spawnedByNodes(bundle.ai);
    for (const auto& [id, source] : project.levels) {
        const LevelDefinition level = resolveLevel(project, id);
        if (level.actors.size() > limits::actors) {
            problems.push_back(
                problemWith(project, {ObjectKind::Level, id}, Severity::Error, "limit.actors",
                            fmt::format("has more than the limit of {} actors", limits::actors)));
        }
        checkMaterials(project, level, problems);
        checkLayers(project, level, problems);
        checkBridges(project, level, problems);
        checkParents(project, level, problems);
        checkJoints(project, level, problems);
        for (const ActorDefinition& actor : level.actors) {
            checkActorNeeds(project, {ObjectKind::Actor, actor.id, id}, actor, needsByGraph,
                            problems);
        }
        addSpawners(level, spawned);
        checkCast(project, bundle, level, problems);
    }
    checkSpawnedNeeds(project, spawned, needsByGraph, problems);
}

} // namespace sandtable
