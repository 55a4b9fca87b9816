#include "agents/Components.h"
#include "motion/Walker.h"
#include "project/compile/NavSurvey.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// What a brain is known to do before it runs.
struct Errands {
    /// Its Move To nodes that have a fixed goal, and would not settle for less.
    std::vector<const NodeDefinition*> moves;
    std::vector<const NodeDefinition*> doorNodes;
};

void addErrands(const BrainLibrary& library, const Id& id, std::set<Id>& seen, Errands& errands) {
    const GraphDefinition* graph = findById(library.graphs, id);
    if (graph == nullptr || !seen.insert(id).second) {
        return;
    }
    for (const NodeDefinition& node : graph->nodes) {
        const std::string& type = node.type->descriptor.id;
        if (type == "move_to" && std::holds_alternative<Vec3>(node.fields["goal"]) &&
            !node.fields.get<bool>("allow_partial")) {
            errands.moves.push_back(&node);
        } else if (type == "set_door") {
            errands.doorNodes.push_back(&node);
        } else if (const FieldDescriptor* field = node.type->descriptor.field("graph");
                   field != nullptr) {
            addErrands(library, node.fields.get<Id>(field->id), seen, errands);
        }
    }
}

class ErrandBook {
public:
    explicit ErrandBook(const BrainLibrary& library) : m_library(library) {}

    const Errands& of(const ActorDefinition& actor) {
        const Fields* brain = actor.component(brainComponent());
        const auto [entry, isNew] =
            m_errands.try_emplace(brain != nullptr ? brain->get<Id>("graph") : Id());
        if (std::set<Id> seen; isNew) {
            addErrands(m_library, entry->first, seen, entry->second);
        }
        return entry->second;
    }

private:
    const BrainLibrary& m_library;
    std::map<Id, Errands> m_errands;
};

class ReachChecker {
public:
    ReachChecker(const Project& project, const LevelDefinition& level, PathFinder& paths,
                 Problems& problems)
        : m_project(project), m_level(level), m_paths(paths), m_problems(problems) {}

    void check(const ActorDefinition& actor, const Fields& navigation, const Errands& errands) {
        m_request = pathRequestOf(navigation);
        // Whether there is a way is known before any search, so none is needed.
        m_request.options.search = {Algorithm::AStar, 1};
        if (statusOf(actor.position, actor.position) == PathStatus::OffMesh) {
            warn(actor, "actor.off_mesh",
                 fmt::format("stands off the {}, so it cannot walk", spaceName()),
                 m_request.space == PathSpace::Waypoints ? "Move it into sight of a waypoint."
                                                         : "Move it onto open floor.");
            return;
        }
        const Fields* patrol = actor.component(patrolComponent());
        if (const Route* route =
                patrol != nullptr ? findById(m_level.routes, patrol->get<Id>("route")) : nullptr) {
            checkRoute(actor, *route);
        }
        for (const NodeDefinition* move : errands.moves) {
            const Vec3& goal = move->fields.get<Vec3>("goal");
            const PathStatus status = statusOf(actor.position, goal);
            if (status == PathStatus::Unreachable) {
                warn(actor, "actor.cut_off",
                     fmt::format("is cut off from the goal of its node \"{}\"", move->name),
                     openAWay)
                    .place = goal;
            } else if (status == PathStatus::OffMesh) {
                warn(actor, "actor.cut_off",
                     fmt::format("has the goal of its node \"{}\" off the {}", move->name,
                                 spaceName()),
                     "Move the goal onto open floor.")
                    .place = goal;
            }
        }
    }

private:
    static constexpr const char* openAWay = "Open a way, or add a link.";

    std::string_view spaceName() const {
        return pathSpaceNames[static_cast<std::size_t>(m_request.space)];
    }

    PathStatus statusOf(const Vec3& from, const Vec3& to) {
        m_request.from = from;
        m_request.to = to;
        return m_paths.findPath(m_request).status;
    }

    Problem& warn(const ActorDefinition& actor, std::string code, const std::string& cause,
                  std::string fix) {
        return m_problems.emplace_back(
            problemWith(m_project, {ObjectKind::Actor, actor.id, m_level.id}, Severity::Warning,
                        std::move(code), cause, std::move(fix)));
    }

    /// The points that are on the mesh, in the order in which they are walked until it starts
    /// again.
    const std::vector<std::size_t>& roundOf(const Route& route) {
        const auto [entry, isNew] =
            m_rounds.try_emplace({route.id, m_request.space, m_request.waypoints});
        std::vector<std::size_t>& round = entry->second;
        for (std::size_t index = 0; isNew && index < route.points.size(); ++index) {
            if (statusOf(route.points[index], route.points[index]) != PathStatus::OffMesh) {
                round.push_back(index);
                continue;
            }
            m_problems.push_back(
                problemWith(m_project, {ObjectKind::Route, route.id, m_level.id}, Severity::Warning,
                            "route.off_mesh",
                            fmt::format("has its point {} off the {}", index + 1, spaceName()),
                            "Move the point onto open floor."));
            m_problems.back().place = route.points[index];
        }
        if (isNew && !round.empty()) {
            const std::vector<std::size_t> back(round.rbegin() + 1, round.rend());
            round.insert(round.end(),
                         route.settings.get<bool>("loop") && !back.empty() ? back.end() - 1
                                                                           : back.begin(),
                         back.end());
        }
        return round;
    }

    // Leg by leg, since a one-way link can lead to a point from which there is no way on.
    void checkRoute(const ActorDefinition& actor, const Route& route) {
        Vec3 from = actor.position;
        for (const std::size_t index : roundOf(route)) {
            if (statusOf(std::exchange(from, route.points[index]), route.points[index]) ==
                PathStatus::Unreachable) {
                warn(actor, "actor.cut_off",
                     fmt::format("is cut off from point {} of its route \"{}\"", index + 1,
                                 route.name),
                     openAWay)
                    .place = from;
                return;
            }
        }
    }

    const Project& m_project;
    const LevelDefinition& m_level;
    PathFinder& m_paths;
    Problems& m_problems;
    PathRequest m_request;
    std::map<std::tuple<Id, PathSpace, Id>, std::vector<std::size_t>> m_rounds;
};

} // namespace

void checkDoorNames(const Project& project, const BrainLibrary& library,
                    const LevelDefinition& level, Problems& problems) {
    ErrandBook book(library);
    std::set<std::string> reported;
    for (const ActorDefinition& actor : level.actors) {
        for (const NodeDefinition* node : book.of(actor).doorNodes) {
            const auto& name = node->fields.get<std::string>("door");
            if (std::ranges::count(level.doors, name, &Record::name) == 0 &&
                reported.insert(name).second) {
                problems.push_back(problemWith(
                    project, {ObjectKind::Actor, actor.id, level.id}, Severity::Warning,
                    "actor.incomplete",
                    fmt::format(R"(has no door "{}" in its level, so its node "{}" will fail)",
                                name, node->name)));
            }
        }
    }
}

void checkReach(const Project& project, const Bundle& bundle, const LevelDefinition& level,
                const Id& agentType, const NavSurvey& survey, Problems& problems) {
    const auto isOfType = [&](const ActorDefinition& actor) {
        return navigationAs(actor, agentType) != nullptr;
    };
    if (std::ranges::none_of(level.actors, isOfType)) {
        return;
    }
    // A door that some actor's graph opens cuts nobody off.
    ErrandBook book(bundle.ai);
    std::set<std::string> opened;
    for (const ActorDefinition& actor : level.actors) {
        for (const NodeDefinition* node : book.of(actor).doorNodes) {
            if (node->fields["to"] == Value("open")) {
                opened.insert(node->fields.get<std::string>("door"));
            }
        }
    }
    PathFinder paths(level.navMeshes.at(agentType), GridRules::from(level.settings),
                     level.waypointGraphs);
    paths.setMesh(withDoors(survey.atStart, [&](std::size_t door) {
        return level.doors[door].fields.get<bool>("open") ||
               opened.contains(level.doors[door].name);
    }));
    ReachChecker checker(project, level, paths, problems);
    for (const ActorDefinition& actor : level.actors) {
        if (const Fields* navigation = navigationAs(actor, agentType)) {
            checker.check(actor, *navigation, book.of(actor));
        }
    }
}

} // namespace sandtable
