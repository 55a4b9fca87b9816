#include "app/cli/Inputs.h"
#include "app/cli/RunReporter.h"
#include "app/threads/ThreadPool.h"
#include "project/files/ProjectText.h"
#include "project/files/Spelling.h"
#include "sim/Checkpoint.h"
#include "sim/replay/Timeline.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::optional<Recording> startFromProject(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    const auto level = stored ? chooseLevel(stored->project, arguments, report) : std::nullopt;
    if (!stored || !level) {
        return std::nullopt;
    }
    const Compilation compilation = compileWithProgress(stored->project, arguments, {*level});
    report.problemsIn(stored->folder, compilation.problems);
    return report.failed() ? std::nullopt
                           : std::optional(Recording{compilation.bundle(), *level, arguments.seed});
}

std::optional<Recording> startFromBundle(const Arguments& arguments, Report& report) {
    Result<Bundle> bundle =
        readFile(pathFromUtf8(arguments.input)).and_then([&](const auto& bytes) {
            return readBundle(bytes, arguments.input);
        });
    if (!report.accept(bundle)) {
        return std::nullopt;
    }
    const auto level = choose("level", arguments.level, choicesOf(bundle->levels),
                              bundle->settings.get<Id>("start_level"), arguments, report);
    if (!level) {
        return std::nullopt;
    }
    return Recording{std::make_shared<Bundle>(std::move(*bundle)), *level, arguments.seed};
}

bool resume(World& world, const Arguments& arguments, Report& report) {
    const auto restored = readFile(pathFromUtf8(arguments.resume)).and_then([&](const auto& bytes) {
        return restoreCheckpoint(world, bytes, arguments.resume);
    });
    if (report.accept(restored) && world.tick() > arguments.ticks) {
        report.problem(
            {.code = "checkpoint.too_late",
             .message = fmt::format("The checkpoint is at tick {}, which is past --ticks {}.",
                                    world.tick(), arguments.ticks),
             .file = arguments.resume});
    }
    return !report.failed();
}

} // namespace

void runCommand(const Arguments& arguments, Report& report) {
    const FilePath input = pathFromUtf8(arguments.input);
    std::error_code ignored;
    const bool isProject = is_directory(input, ignored) || hasExtension(input, projectExtension);
    const auto start =
        isProject ? startFromProject(arguments, report) : startFromBundle(arguments, report);
    const auto plugins = start ? pluginsFor(start->bundle->ai, arguments, report) : std::nullopt;
    if (!start || !plugins) {
        return;
    }
    Timeline timeline({*start, *plugins}, arguments.record.empty()
                                              ? TimelineOptions::keepingNothing()
                                              : TimelineOptions());
    World& world = timeline.world();
    if (!arguments.resume.empty() && !resume(world, arguments, report)) {
        return;
    }
    const ThreadPool pool(arguments.threads);
    std::string lastCheckpoint = world.saveState();
    RunReporter reporter(arguments, report);
    while (world.tick() < arguments.ticks) {
        timeline.step(pool);
        reporter.note(world);
        if (!arguments.checkpoint.empty() && world.isAtCheckpoint()) {
            lastCheckpoint = world.saveState();
        }
        showProgress("Running", world.tick(), arguments.ticks);
    }
    reporter.finish(world);
    if (!arguments.checkpoint.empty()) {
        report.accept(
            writeFile(pathFromUtf8(arguments.checkpoint), packCheckpoint(world, lastCheckpoint)));
    }
    if (!arguments.record.empty()) {
        report.accept(
            writeFile(pathFromUtf8(arguments.record), packRecording(timeline.recording())));
    }
}

} // namespace sandtable
