#include "app/cli/Destination.h"
#include "app/cli/Inputs.h"
#include "base/Text.h"
#include "import/draft/Summary.h"
#include "import/grids/GridLevels.h"
#include "project/compile/Resolve.h"

#include <fmt/format.h>

namespace sandtable {

void generateCommand(const Arguments& arguments, Report& report) {
    std::optional<Destination> destination = Destination::open(arguments, report);
    if (!destination) {
        return;
    }
    Project project = destination->project();
    const Result<ObjectRef> level = putGridLevel(
        project,
        randomGrid(arguments.level.empty() ? "Random" : toValidUtf8(arguments.level),
                   arguments.width, arguments.height, arguments.obstacles, arguments.seed));
    const std::vector<std::string> summary =
        level ? summaryOf(destination->project(), project, {*level}) : std::vector<std::string>();
    if (report.accept(level) && destination->save(project, report)) {
        report.value("level", level->id);
        std::ranges::for_each(summary, std::bind_front(&Report::line, &report));
    }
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
