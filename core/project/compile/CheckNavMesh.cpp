#include "bake/Bake.h"
#include "project/compile/NavSurvey.h"

#include <fmt/format.h>
#include <set>

namespace sandtable {
namespace {

using DoorwayCause = ClosedDoorway::Cause;

std::string metres(double length) {
    return fmt::format("{} m", roundTo(length, 100));
}

void checkDoorways(const Project& project, const LevelDefinition& level, const AgentType& type,
                   const DoorwaySurvey& survey, Problems& problems) {
    const auto warn = [&](std::string code, std::string message, std::string fix) -> Problem& {
        return problems.emplace_back(Problem{Severity::Warning, std::move(code), std::move(message),
                                             std::move(fix), project.fileName, type.id});
    };
    std::size_t count = 0;
    for (const ClosedDoorway& doorway : survey.doorways) {
        if ((!doorway.isRounding() && !type.fields.get<bool>("warn_of_size")) ||
            ++count > DoorwaySurvey::mostExplained) {
            continue;
        }
        Problem& problem =
            warn(doorway.isRounding() ? "doorway.rounding" : "doorway.too_small",
                 fmt::format("The doorway at ({}, {}) in \"{}\" {}.", roundTo(doorway.place.x, 10),
                             roundTo(doorway.place.z, 10), level.name, explain(doorway, type)),
                 fixFor(doorway, type));
        problem.place = doorway.place;
        problem.remedy = doorway.remedy;
    }
    if (count > DoorwaySurvey::mostExplained) {
        warn("doorway.more",
             fmt::format(R"(At least {} more doorways in "{}" are closed to "{}".)",
                         count - DoorwaySurvey::mostExplained, level.name, type.name),
             "");
    }
}

/// Where an agent that jumps would first hit the level, with its knees or its head.
std::optional<Vec3> whereArcIsBlocked(const NavLink& link, const NavInput& input) {
    constexpr int pieces = 32;
    for (int piece = 0; piece < pieces; ++piece) {
        const Vec3 from = link.crossing.pointBetween(link.from, link.to, 1.0 * piece / pieces);
        const Vec3 to = link.crossing.pointBetween(link.from, link.to, (piece + 1.0) / pieces);
        for (const double height : {input.settings.climb + 0.01, input.settings.height - 0.01}) {
            const Vec3 up(0.0, height, 0.0);
            if (const double clear =
                    input.terrain.clearFraction(from + up, to + up, Blockers::Movement);
                clear < 1) {
                return glm::mix(from, to, clear);
            }
        }
    }
    return std::nullopt;
}

void checkLinks(const Project& project, const LevelDefinition& level, const AgentType& type,
                Problems& problems) {
    NavMeshPointer mesh = level.navMeshes.at(type.id);
    // A link between islands that were pruned is of no use, but it is not wrong.
    if (mesh->settings().prunesIslands && mesh->links().size() != mesh->input().links.size()) {
        mesh = std::make_shared<NavMesh>(BakedTiles{mesh->input(), mesh->baked().beforePruning()});
    }
    for (const NavLink& link : mesh->input().links) {
        const bool jumps =
            link.kind == LinkKind::Jump && mesh->locate(link.from) && mesh->locate(link.to);
        if (const std::optional<Vec3> place =
                jumps ? whereArcIsBlocked(link, mesh->input()) : std::nullopt) {
            problems.push_back(problemWith(
                project, {ObjectKind::Link, link.id, level.id}, Severity::Warning,
                "link.arc_blocked",
                fmt::format(R"(has an arc on which "{}" would hit the level at ({}, {}))",
                            type.name, roundTo(place->x, 10), roundTo(place->z, 10)),
                "Change its Arc, or move its ends."));
            problems.back().place = place;
        }
        for (const auto& [name, end] : {std::pair{"start", link.from}, {"end", link.to}}) {
            if (!mesh->locate(end)) {
                problems.push_back(problemWith(
                    project, {ObjectKind::Link, link.id, level.id}, Severity::Error,
                    "link.off_mesh",
                    fmt::format("has its {} off the navmesh of \"{}\"", name, type.name),
                    "Move it onto open floor, or keep the link for another agent type."));
                problems.back().place = end;
            }
        }
    }
}

void checkWaypoints(const Project& project, const LevelDefinition& level, const AgentType& type,
                    const NavSurvey& survey, Problems& problems) {
    std::set<Id> used;
    for (const ActorDefinition& actor : level.actors) {
        const Fields* navigation = navigationAs(actor, type.id);
        if (navigation != nullptr && (*navigation)["on"] == Value("waypoints") &&
            !level.waypointGraphs.empty()) {
            used.insert(level
                            .waypointGraphs[indexOfId(level.waypointGraphs,
                                                      navigation->get<Id>("waypoints"))
                                                .value_or(0)]
                            .id);
        }
    }
    for (const Id& id : used) {
        const std::vector<Waypoints::Edge>& blocked = survey.blockedEdges.at(id);
        if (blocked.empty()) {
            continue;
        }
        problems.push_back(problemWith(
            project, {ObjectKind::WaypointGraph, id, level.id}, Severity::Warning,
            "waypoints.blocked",
            fmt::format("has {} that \"{}\" cannot walk in a straight line",
                        blocked.size() == 1 ? "an edge" : fmt::format("{} edges", blocked.size()),
                        type.name),
            "Move the points of those drawn in red, or generate the graph again."));
        problems.back().place =
            findById(level.waypointGraphs, id)->waypoints.points[blocked.front()[0]];
    }
}

} // namespace

std::string explain(const ClosedDoorway& doorway, const AgentType& type) {
    const BakeSettings settings = BakeSettings::from(type);
    const std::string gap = metres(doorway.gap);
    if (doorway.cause == DoorwayCause::TooWide) {
        return fmt::format("is {} wide, and \"{}\" is too wide for it, at {}", gap, type.name,
                           metres(2 * settings.radius));
    }
    if (doorway.cause == DoorwayCause::TooTall) {
        return fmt::format("is {} high, and \"{}\" is too tall for it, at {}", gap, type.name,
                           metres(settings.height));
    }
    if (doorway.cause == DoorwayCause::HeightRounding) {
        return fmt::format("is high enough for \"{}\", but rounding to voxels {} high closed it",
                           type.name, metres(settings.voxelHeight));
    }
    const double rounded = settings.radiusVoxels() * settings.voxelSize;
    return fmt::format("is {} wide, enough for \"{}\", but rounding closed it: {}", gap, type.name,
                       2 * rounded >= doorway.gap - 1e-6
                           ? fmt::format("the radius of {} becomes {} in whole voxels",
                                         metres(settings.radius), metres(rounded))
                           : "its sides fall between voxels");
}

std::string fixFor(const ClosedDoorway& doorway, const AgentType& type) {
    const BakeSettings settings = BakeSettings::from(type);
    if (doorway.remedy) {
        const FieldDescriptor& field = *agentTypeDescriptor().field(doorway.remedy->field);
        return fmt::format("A {} of {} opens it.", field.label,
                           displayText(field, doorway.remedy->value));
    }
    if (doorway.cause == DoorwayCause::TooWide) {
        return fmt::format(
            "Widen it to more than {}, or make the agent type's Radius less than {}.",
            metres(2 * settings.radius), metres(doorway.gap / 2));
    }
    return doorway.cause == DoorwayCause::TooTall
               ? fmt::format("Raise the ceiling to {}, or lower the agent type's Height.",
                             metres(settings.height))
               : "Make it a little larger, or try finer voxels.";
}

void checkNavMesh(const Project& project, const LevelDefinition& level, const AgentType& type,
                  const NavSurvey& survey, Problems& problems) {
    checkLinks(project, level, type, problems);
    checkDoorways(project, level, type, survey.doorways, problems);
    checkWaypoints(project, level, type, survey, problems);
}

} // namespace sandtable
