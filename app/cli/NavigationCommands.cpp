#include "app/cli/Inputs.h"
#include "nav/PathFinder.h"
#include "project/compile/Resolve.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::optional<NavMeshData> bakeChosenMesh(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    if (!stored) {
        return std::nullopt;
    }
    const Project& project = stored->project;
    const std::vector<Choice> types = choicesOf(resolveTable(project, ObjectKind::AgentType));
    const auto level = chooseLevel(project, arguments, report);
    const auto type = choose("agent type", arguments.agent, types,
                             types.empty() ? Id() : types.front().id, arguments, report);
    if (!level || !type) {
        return std::nullopt;
    }
    Compilation compilation = compileWithProgress(project, arguments, *level);
    // An unfinished graph is no reason not to bake.
    std::erase_if(compilation.problems, [&](const Problem& problem) {
        return problem.file != project.fileName &&
               problem.file != fileOf(project, {ObjectKind::Level, *level});
    });
    report.problemsIn(stored->folder, compilation.problems);
    return report.failed() ? std::nullopt
                           : std::optional(compilation.draft->levels.front().navMeshes.at(*type));
}

} // namespace

void bakeCommand(const Arguments& arguments, Report& report) {
    if (const auto mesh = bakeChosenMesh(arguments, report)) {
        report.value("polygons", mesh->polygonCount());
        report.value("tiles", mesh->tiles.size());
        report.line(
            fmt::format("{} polygons in {} tiles", mesh->polygonCount(), mesh->tiles.size()));
    }
}

void pathCommand(const Arguments& arguments, Report& report) {
    const auto mesh = bakeChosenMesh(arguments, report);
    if (!mesh) {
        return;
    }
    PathFinder paths(*mesh);
    const Path path =
        paths.findPath(arguments.from, arguments.to, {.allowPartial = arguments.partial});
    report.value("status", nameOf(path.status));
    report.value("length", path.length());
    report.value("points", Json::arrayOf(path.points, std::identity()));
    report.line(path.points.empty()
                    ? nameOf(path.status)
                    : fmt::format("{}, {:.2f} m", nameOf(path.status), path.length()));
    for (const auto& [flag, end] : {std::pair{"--from", arguments.from}, {"--to", arguments.to}}) {
        if (!paths.nearestPoint(end)) {
            report.line(fmt::format("  {} is not on the navmesh", flag));
        }
    }
    for (const Vec3& point : path.points) {
        report.line(fmt::format("  {:.2f}, {:.2f}, {:.2f}", point.x, point.y, point.z));
    }
}

} // namespace sandtable
