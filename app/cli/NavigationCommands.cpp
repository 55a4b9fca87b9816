#include "app/cli/Inputs.h"
#include "app/threads/ThreadPool.h"
#include "import/grids/GridScenario.h"
#include "nav/PathFinder.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"
#include "sim/StartingObstacles.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// The level and the agent type that a command is about.
struct Subject {
    StoredProject stored;
    Id level;
    AgentType type;
};

/// `likelyLevel` is taken, if there is one of that name and none was asked for.
std::optional<Subject> chooseSubject(Arguments arguments, Report& report,
                                     const std::string& likelyLevel = {}) {
    auto stored = openProject(arguments, report);
    if (!stored) {
        return std::nullopt;
    }
    const Project& project = stored->project;
    if (arguments.level.empty() && std::ranges::any_of(project.levels, [&](const auto& level) {
            return level.second->name == likelyLevel;
        })) {
        arguments.level = likelyLevel;
    }
    const std::vector<AgentType> types = resolveAgentTypes(project);
    const auto level = chooseLevel(project, arguments, report);
    const auto type = choose("agent type", arguments.agent, choicesOf(types),
                             types.empty() ? Id() : types.front().id, arguments, report);
    return level && type
               ? std::optional(Subject{std::move(*stored), *level, *findById(types, *type)})
               : std::nullopt;
}

/// False if there are errors. An unfinished graph is no reason not to find a path.
bool reportWhatMatters(Problems problems, const Subject& subject, Report& report) {
    const Project& project = subject.stored.project;
    std::erase_if(problems, [&](const Problem& problem) {
        if (problem.file == project.fileName) {
            return problem.object != subject.type.id &&
                   project.settings->agentTypes.contains(problem.object);
        }
        return problem.file != fileOf(project, {ObjectKind::Level, subject.level});
    });
    report.problemsIn(subject.stored.folder, problems);
    return !report.failed();
}

std::optional<Compilation> bakeSubject(const Subject& subject, const Arguments& arguments,
                                       Report& report) {
    Compilation compilation =
        compileWithProgress(subject.stored.project, arguments,
                            {.onlyLevel = subject.level, .onlyAgentType = subject.type.id});
    return reportWhatMatters(compilation.problems, subject, report)
               ? std::optional(std::move(compilation))
               : std::nullopt;
}

/// A grid needs no bake.
std::unique_ptr<GridSearch> gridOf(const Subject& subject, const Arguments& arguments,
                                   Report& report) {
    if (!reportWhatMatters(validate(subject.stored.project), subject, report)) {
        return nullptr;
    }
    const LevelDefinition level = resolveLevel(subject.stored.project, subject.level);
    NavInput input = navInputOf(level, subject.type);
    input.obstacles = startingObstacles(level);
    GridRules rules = GridRules::from(level.settings);
    rules.hasDiagonals = arguments.neighbours == 0 ? rules.hasDiagonals : arguments.neighbours == 8;
    rules.corners = arguments.corners.empty()
                        ? rules.corners
                        : valueNamed<CornerRule>(cornerRuleNames, arguments.corners);
    auto search = std::make_unique<GridSearch>(std::move(input), rules);
    if (arguments.algorithm == algorithmNames.back()) {
        search->preprocess(ThreadPool(arguments.threads));
    }
    return search;
}

PathOptions optionsOf(const Arguments& arguments) {
    return {{valueNamed<Algorithm>(algorithmNames, arguments.algorithm), arguments.budget},
            arguments.partial};
}

void describePath(const Path& path, Report& report) {
    report.value("status", nameOf(path.status));
    report.value("length", path.length());
    report.value("cost", path.cost);
    report.value("searched", path.searched);
    report.value("points", Json::arrayOf(path.points, std::identity()));
    report.value("links", Json::arrayOf(path.links, [](const PathLink& link) {
                     return Json::object(
                                {{"id", link.id}, {"kind", nameOf(link.kind)}, {"point", link.end}})
                         .onOneLine();
                 }));
    report.line(path.points.empty()
                    ? nameOf(path.status)
                    : fmt::format("{}, {:.2f} m, cost {:.2f}, {} nodes searched",
                                  nameOf(path.status), path.length(), path.cost, path.searched));
    for (std::size_t index = 0; index < path.points.size(); ++index) {
        const auto link = std::ranges::find(path.links, index, &PathLink::end);
        const Vec3& point = path.points[index];
        report.line(fmt::format(
            "  {:.2f}, {:.2f}, {:.2f}{}", point.x, point.y, point.z,
            link != path.links.end() ? fmt::format("  by {}", nameOf(link->kind)) : ""));
    }
}

/// `find` gives the path between two points.
template <class Find>
void answer(const Arguments& arguments, Report& report, const Find& find) {
    const Path path = find(arguments.from, arguments.to);
    describePath(path, report);
    for (const auto& [flag, end] : {std::pair{"--from", arguments.from}, {"--to", arguments.to}}) {
        if (path.status == PathStatus::OffMesh && find(end, end).status == PathStatus::OffMesh) {
            report.line(fmt::format("  {} is not on the {}", flag, arguments.space));
        }
    }
}

void answerOnBakedLevel(const Subject& subject, const Arguments& arguments, Report& report) {
    const std::optional<Compilation> compilation = bakeSubject(subject, arguments, report);
    if (!compilation) {
        return;
    }
    const LevelDefinition& level = compilation->draft->levels.front();
    const auto graph = arguments.waypoints.empty()
                           ? Id()
                           : choose("waypoint graph", arguments.waypoints,
                                    choicesOf(level.waypointGraphs), {}, arguments, report);
    if (!graph) {
        return;
    }
    PathFinder paths(level.navMeshes.at(subject.type.id), GridRules::from(level.settings),
                     level.waypointGraphs);
    paths.setMesh(compilation->surveys->at({level.id, subject.type.id}).atStart);
    const auto space = valueNamed<PathSpace>(pathSpaceNames, arguments.space);
    // They cost more than one search saves, and matter only to what a budget allows.
    if (space == PathSpace::NavMesh && arguments.algorithm == algorithmNames.back() &&
        arguments.budget != 0) {
        paths.meshSearch().measureLandmarks(ThreadPool(arguments.threads));
    }
    answer(arguments, report, [&](const Vec3& from, const Vec3& to) {
        return paths.findPath({from, to, space, *graph, optionsOf(arguments)});
    });
}

void answerScenario(const Arguments& arguments, Report& report) {
    const auto scenario =
        readFile(pathFromUtf8(arguments.scenario)).and_then([&](const std::string& bytes) {
            return readGridScenario(bytes, arguments.scenario);
        });
    const auto subject =
        report.accept(scenario) ? chooseSubject(arguments, report, scenario->map) : std::nullopt;
    const auto search = subject ? gridOf(*subject, arguments, report) : nullptr;
    if (!search) {
        return;
    }
    const NavGrid& grid = search->grid();
    if (!scenario->questions.empty() &&
        (grid.width() != scenario->width || grid.height() != scenario->height)) {
        report.problem(
            {.code = "scenario.size",
             .message = fmt::format("The scenario is for {} x {} cells, but the level has {} x {}.",
                                    scenario->width, scenario->height, grid.width(), grid.height()),
             .fix = "Import its map, or choose that with --level.",
             .file = arguments.scenario});
        return;
    }
    Json::Array lengths;
    std::size_t agreeing = 0;
    for (const GridQuestion& question : scenario->questions) {
        const Path path =
            search->findPath(grid.positionOf(grid.nodeAt(question.from)),
                             grid.positionOf(grid.nodeAt(question.to)), optionsOf(arguments));
        const double length = path.length() / grid.cellSize();
        lengths.push_back(path.points.empty() ? Json() : Json(length));
        if (path.status == PathStatus::Complete && std::abs(length - question.length) <= 0.01) {
            ++agreeing;
        } else {
            report.line(fmt::format("row {}: {}, {:.2f} cells, where the file has {}",
                                    lengths.size(), nameOf(path.status), length, question.length));
        }
        showProgress("Searching", lengths.size(), scenario->questions.size());
    }
    report.line(fmt::format("{} of {} lengths agree with the file's within 0.01", agreeing,
                            lengths.size()));
    report.value("lengths", std::move(lengths));
    report.value("agreeing", agreeing);
}

} // namespace

void bakeCommand(const Arguments& arguments, Report& report) {
    const auto subject = chooseSubject(arguments, report);
    if (const auto compilation = subject ? bakeSubject(*subject, arguments, report) : std::nullopt;
        subject && compilation) {
        const NavMeshPointer mesh =
            withOpenDoors(compilation->draft->levels.front().navMeshes.at(subject->type.id));
        report.value("polygons", mesh->polygons().size());
        report.value("tiles", mesh->tiles().size());
        report.value("islands", mesh->islands().count());
        report.line(fmt::format("{} polygons in {} tiles, on {} island{}", mesh->polygons().size(),
                                mesh->tiles().size(), mesh->islands().count(),
                                mesh->islands().count() == 1 ? "" : "s"));
    }
}

void pathCommand(const Arguments& arguments, Report& report) {
    if (!arguments.scenario.empty()) {
        answerScenario(arguments, report);
        return;
    }
    const auto subject = chooseSubject(arguments, report);
    if (subject && arguments.space != "grid") {
        answerOnBakedLevel(*subject, arguments, report);
    } else if (const auto search = subject ? gridOf(*subject, arguments, report) : nullptr) {
        answer(arguments, report, [&](const Vec3& from, const Vec3& to) {
            return search->findPath(from, to, optionsOf(arguments));
        });
    }
}

} // namespace sandtable
