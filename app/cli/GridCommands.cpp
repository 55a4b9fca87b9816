#include "app/cli/Inputs.h"
#include "base/Text.h"
#include "import/GridLevels.h"
#include "project/compile/Resolve.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void storeGrid(const ForeignGrid& grid, const Arguments& arguments, Report& report) {
    const FilePath folder = pathFromUtf8(arguments.into);
    Arguments ofProject = arguments;
    ofProject.input = arguments.into;
    const bool exists = holdsProject(folder);
    std::optional<StoredProject> stored = exists ? openProject(ofProject, report) : std::nullopt;
    if (exists && !stored) {
        return;
    }
    Project project = stored ? stored->project : projectForImports();
    const std::size_t levels = project.levels.size();
    const Result<ObjectRef> level = putGridLevel(project, grid);
    if (!report.accept(level) || !(stored ? report.accept(saveProject(project, *stored))
                                          : report.accept(createProject(project, folder)))) {
        return;
    }
    std::ranges::for_each(grid.warnings, [&](const Problem& warning) { report.problem(warning); });
    report.value("level", level->id);
    report.line(fmt::format("{} the level \"{}\": {} x {} cells",
                            project.levels.size() > levels ? "Added" : "Updated", grid.name,
                            grid.width, grid.height));
}

} // namespace

void importCommand(const Arguments& arguments, Report& report) {
    const FilePath file = pathFromUtf8(arguments.input);
    const auto grid = readFile(file).and_then(
        [&](const std::string& bytes) { return readGridFile(bytes, file); });
    if (report.accept(grid)) {
        storeGrid(*grid, arguments, report);
    }
}

void generateCommand(const Arguments& arguments, Report& report) {
    storeGrid(randomGrid(arguments.level.empty() ? "Random" : toValidUtf8(arguments.level),
                         arguments.width, arguments.height, arguments.obstacles, arguments.seed),
              arguments, report);
}

void exportGridCommand(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    const auto level = stored ? chooseLevel(stored->project, arguments, report) : std::nullopt;
    if (stored && level &&
        report.accept(writeExport(pathFromUtf8(arguments.output),
                                  writeViennaGrid(resolveTerrain(stored->project, *level)),
                                  stored->folder))) {
        report.value("file", arguments.output);
        report.line("Exported " + arguments.output);
    }
}

} // namespace sandtable
