#include "agents/Components.h"
#include "base/Limits.h"
#include "motion/Walker.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"
#include "sim/Descriptors.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

/// What an actor lacks of a component: all of it, or the object that it should refer to.
std::optional<std::string> whatIsLacking(const ActorDefinition& actor, const TypeDescriptor& type) {
    const Fields* component = actor.component(type);
    if (component == nullptr) {
        return type.label + " component";
    }
    for (const FieldDescriptor& field : type.fields) {
        if (!field.required && (*component)[field.id] == Value(Id())) {
            return std::string(nameOf(referredKind(field)));
        }
    }
    return std::nullopt;
}

void checkMaterials(const Project& project, const LevelDefinition& level, Problems& problems) {
    const CellGrid& cells = level.terrain.cells();
    std::vector<std::size_t> counts;
    for (std::size_t paint = 1; paint < cells.palette().size(); ++paint) {
        if (project.settings->materials.contains(cells.palette()[paint])) {
            continue;
        }
        if (counts.empty()) {
            counts = cells.countPaints();
        }
        if (counts[paint] > 0) {
            problems.push_back(problemWith(
                project, {ObjectKind::Level, level.id}, Severity::Error, "level.unknown_material",
                fmt::format("has {} cells of the material \"{}\", which does not exist",
                            counts[paint], cells.palette()[paint].text()),
                "They are shown in pink: paint over them."));
        }
    }
}

void checkNeeds(const Project& project, const LevelDefinition& level,
                const std::map<Id, Needs>& needsByGraph, Problems& problems) {
    for (const ActorDefinition& actor : level.actors) {
        const Fields* brain = actor.component(brainComponent());
        if (brain != nullptr && brain->get<Id>("graph").empty()) {
            problems.push_back(problemWith(project, {ObjectKind::Actor, actor.id, level.id},
                                           Severity::Warning, "actor.incomplete",
                                           "has no graph, so it will stand still"));
        }
        const Needs* needs =
            brain != nullptr ? findIn(needsByGraph, brain->get<Id>("graph")) : nullptr;
        if (needs == nullptr) {
            continue;
        }
        for (const auto& [component, node] : *needs) {
            if (const auto lacking = whatIsLacking(actor, *findComponentType(component))) {
                problems.push_back(problemWith(
                    project, {ObjectKind::Actor, actor.id, level.id}, Severity::Warning,
                    "actor.incomplete",
                    fmt::format("has no {}, so its node \"{}\" will fail", *lacking, node)));
            }
        }
    }
}

void checkRoute(const Project& project, const ObjectRef& object, const Route& route,
                const PathFinder& paths, Problems& problems) {
    for (std::size_t index = 0; index < route.points.size(); ++index) {
        if (!paths.nearestPoint(route.points[index])) {
            problems.push_back(
                problemWith(project, object, Severity::Warning, "route.off_mesh",
                            fmt::format("has its point {} off the navmesh", index + 1),
                            "Move the point onto open floor."));
        }
    }
}

} // namespace

void checkLevels(const Project& project, const std::map<Id, Needs>& needsByGraph,
                 Problems& problems) {
    for (const auto& [id, source] : project.levels) {
        const LevelDefinition level = resolveLevel(project, id);
        if (level.actors.size() > limits::actors) {
            problems.push_back(
                problemWith(project, {ObjectKind::Level, id}, Severity::Error, "limit.actors",
                            fmt::format("has more than the limit of {} actors", limits::actors)));
        }
        checkMaterials(project, level, problems);
        checkNeeds(project, level, needsByGraph, problems);
    }
}

void checkAgainstNavMesh(const Project& project, const LevelDefinition& level, Problems& problems) {
    for (const auto& [agentType, mesh] : level.navMeshes) {
        const PathFinder paths(mesh);
        std::set<Id> walkedRoutes;
        for (const ActorDefinition& actor : level.actors) {
            const Fields* navigation = actor.component(navigationComponent());
            if (navigation == nullptr || navigation->get<Id>("agent_type") != agentType) {
                continue;
            }
            if (!paths.nearestPoint(actor.position)) {
                problems.push_back(problemWith(project, {ObjectKind::Actor, actor.id, level.id},
                                               Severity::Warning, "actor.off_mesh",
                                               "stands off the navmesh, so it cannot walk",
                                               "Move it onto open floor."));
            }
            if (const Fields* patrol = actor.component(patrolComponent())) {
                walkedRoutes.insert(patrol->get<Id>("route"));
            }
        }
        for (const Route& route : level.routes) {
            if (walkedRoutes.contains(route.id)) {
                checkRoute(project, {ObjectKind::Route, route.id, level.id}, route, paths,
                           problems);
            }
        }
    }
}

} // namespace sandtable
