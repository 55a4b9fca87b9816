#include "agents/Components.h"
#include "agents/slots/SlotLayout.h"
#include "bundle/GameplayDescriptors.h"
#include "motion/Walker.h"
#include "project/compile/Cast.h"
#include "project/compile/NavSurvey.h"
#include "stage/Passages.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class ReachChecker {
public:
    ReachChecker(const Project& project, const LevelDefinition& level, const Cast& cast,
                 PathFinder& paths, Problems& problems)
        : m_project(project), m_level(level), m_paths(paths), m_problems(problems) {
        for (const Performer& object : cast.performers()) {
            if (const Fields* slots = object.makeUp->component(slotsComponent())) {
                addSlots(object, SlotLayout(*slots));
            }
        }
        for (const ActorDefinition* extra : cast.extras()) {
            if (const Fields* slots = extra->component(slotsComponent())) {
                m_slots.erase(slots->get<Id>("tag"));
            }
        }
    }

    void check(const Performer& actor, const Fields& navigation) {
        m_request = pathRequestOf(navigation);
        // Whether there is a way is known before any search, so none is needed.
        m_request.options.search = {Algorithm::AStar, 1};
        if (statusOf(actor.position, actor.position) == PathStatus::OffMesh) {
            // A spawner that scatters puts them on the nearest floor.
            if (actor.object.kind == ObjectKind::Spawner) {
                return;
            }
            warn(actor, "actor.off_mesh",
                 fmt::format("stands off the {}, so it cannot walk", spaceName()),
                 m_request.space == PathSpace::Waypoints ? "Move it into sight of a waypoint."
                                                         : "Move it onto open floor.");
            return;
        }
        const Fields* patrol = actor.makeUp->component(patrolComponent());
        if (const Route* route =
                patrol != nullptr ? findById(m_level.routes, patrol->get<Id>("route")) : nullptr) {
            checkRoute(actor, *route);
        }
        checkGoals(actor);
        checkSlots(actor);
    }

    /// Once all have been checked. Those who can reach no slot at all have been told so.
    void checkSites(const std::string& agentType) {
        for (const auto& [tag, sites] : m_slots) {
            for (const Site& site : sites) {
                if (!site.isReached && std::ranges::any_of(sites, &Site::isReached)) {
                    warn(*site.object, "slots.cut_off",
                         fmt::format(R"(cannot be reached by any "{}" that claims its slots)",
                                     agentType),
                         "Open a way, or move it.")
                        .place = site.slots.front();
                }
            }
        }
    }

private:
    struct Site {
        const Performer* object;
        std::vector<Vec3> slots;
        bool isReached = false;
    };

    const char* openAWay() const {
        return m_level.doors.empty()
                   ? "Open a way, or add a link."
                   : "Open a way, or add a link. A closed door lets nobody through unless it Opens "
                     "for walkers, and a locked one only those with a key.";
    }

    void addSlots(const Performer& object, const SlotLayout& layout) {
        Site& site = m_slots[layout.tag].emplace_back(Site{&object});
        for (std::size_t slot = 0; slot < layout.count; ++slot) {
            site.slots.push_back(
                layout.slotAt({object.position, directionOf(object.makeUp->facing)}, slot)
                    .position);
        }
    }

    void checkSlots(const Performer& actor) {
        for (const NodeDefinition* claim : actor.nodesOf("claim")) {
            const Id& tag = claim->fields.get<Id>("tag");
            const auto sites = m_slots.find(tag);
            if (sites == m_slots.end() || actor.nodesOf("use").empty()) {
                continue;
            }
            const auto isReached = [&](const Vec3& slot) {
                const PathStatus status = statusOf(actor.position, slot);
                return status != PathStatus::Unreachable && status != PathStatus::OffMesh;
            };
            bool reachesOne = false;
            for (Site& site : sites->second) {
                if ((!reachesOne || !site.isReached) &&
                    std::ranges::any_of(site.slots, isReached)) {
                    reachesOne = site.isReached = true;
                }
            }
            if (!reachesOne) {
                warn(actor, "actor.cut_off",
                     fmt::format(R"(can reach no "{}" slot, which its node "{}" needs)",
                                 findName(m_project, {ObjectKind::Tag, tag}).value_or(""),
                                 claim->name),
                     "Open a way, or move a slot onto open floor.")
                    .place = sites->second.front().slots.front();
            }
        }
    }

    /// Those of its Move To nodes that are fixed, and would not settle for less.
    void checkGoals(const Performer& actor) {
        for (const NodeDefinition* move : actor.nodesOf("move_to")) {
            if (!std::holds_alternative<Vec3>(move->fields["goal"]) ||
                move->fields.get<bool>("allow_partial")) {
                continue;
            }
            const Vec3& goal = move->fields.get<Vec3>("goal");
            const PathStatus status = statusOf(actor.position, goal);
            if (status == PathStatus::Unreachable) {
                warn(actor, "actor.cut_off",
                     fmt::format("is cut off from the goal of its node \"{}\"", move->name),
                     openAWay())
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

    std::string_view spaceName() const {
        return pathSpaceNames[static_cast<std::size_t>(m_request.space)];
    }

    PathStatus statusOf(const Vec3& from, const Vec3& to) {
        m_request.from = from;
        m_request.to = to;
        return m_paths.findPath(m_request).status;
    }

    Problem& warn(const Performer& actor, std::string code, const std::string& cause,
                  std::string fix) {
        return m_problems.emplace_back(problemWith(m_project, actor.object, Severity::Warning,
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
    void checkRoute(const Performer& actor, const Route& route) {
        Vec3 from = actor.position;
        for (const std::size_t index : roundOf(route)) {
            if (statusOf(std::exchange(from, route.points[index]), route.points[index]) ==
                PathStatus::Unreachable) {
                warn(actor, "actor.cut_off",
                     fmt::format("is cut off from point {} of its route \"{}\"", index + 1,
                                 route.name),
                     openAWay())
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
    std::map<Id, std::vector<Site>> m_slots; ///< By tag, unless more may turn up.
    std::map<std::tuple<Id, PathSpace, Id>, std::vector<std::size_t>> m_rounds;
};

/// The names of the doors, bridges and links that someone may open, and so cut nobody off.
std::set<std::string> openedInPlay(const Cast& cast, const LevelDefinition& level) {
    std::set<std::string> opened;
    bool hasPlayer = false;
    for (const Performer& performer : cast.performers()) {
        hasPlayer = hasPlayer || performer.makeUp->component(playerComponent()) != nullptr;
        for (const NodeDefinition* node : performer.nodesOf("set_door")) {
            if (const auto& to = node->fields.get<std::string>("to");
                to == "open" || to == "unlocked" || to == "enabled") {
                opened.insert(node->fields.get<std::string>("door"));
            }
        }
    }
    for (const Record& door : level.doors) {
        if (hasPlayer && !isBridge(door.fields) && !door.fields.get<bool>("locked")) {
            opened.insert(door.name);
        }
    }
    return opened;
}

} // namespace

void checkReach(const Project& project, const Bundle& bundle, const LevelDefinition& level,
                const Id& agentType, const NavSurvey& survey, Problems& problems) {
    const Cast cast(bundle.ai, bundle.archetypes, level);
    const Passages passages(level, bundle.ai.teams, 1);
    std::map<std::size_t, std::vector<std::pair<const Performer*, const Fields*>>> byKeyRing;
    for (const Performer& performer : cast.performers()) {
        if (const Fields* navigation = navigationAs(*performer.makeUp, agentType)) {
            byKeyRing[passages.keyRingOf(teamIdOf(*performer.makeUp))].emplace_back(&performer,
                                                                                    navigation);
        }
    }
    if (byKeyRing.empty()) {
        return;
    }
    const std::set<std::string> opened = openedInPlay(cast, level);
    PathFinder paths(level.navMeshes.at(agentType), GridRules::from(level.settings),
                     level.waypointGraphs);
    ReachChecker checker(project, level, cast, paths, problems);
    for (const auto& [keyRing, walkers] : byKeyRing) {
        const std::size_t ring = keyRing;
        paths.setMesh(withDoors(
            survey.atStart,
            [&](std::size_t door) {
                return passages.passesDoor(door, ring) || opened.contains(level.doors[door].name);
            },
            [&](const NavLink& link) {
                return passages.passesLink(link.id, ring) ||
                       opened.contains(findById(level.links, link.id)->name);
            }));
        for (const auto& [walker, navigation] : walkers) {
            checker.check(*walker, *navigation);
        }
    }
    checker.checkSites(findName(project, {ObjectKind::AgentType, agentType}).value_or(""));
}

} // namespace sandtable
