#include "app/cli/Inputs.h"
#include "app/cli/RunReporter.h"
#include "app/threads/ThreadPool.h"
#include "sim/replay/Timeline.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void reportDeparture(Timeline& timeline, const Jobs& jobs, const Arguments& arguments,
                     Report& report) {
    // The field can be named only at a tick whose state was kept, and that may lie further on.
    const std::map<std::int64_t, SavedState>& states = timeline.history().recording.states;
    while (timeline.departure().value_or(Departure()).field.empty() &&
           states.upper_bound(timeline.tick()) != states.end()) {
        timeline.step(jobs);
    }
    const Departure departure = timeline.departure().value_or(Departure());
    report.value("departs_at", departure.tick);
    report.value("field", departure.field.empty() ? Json() : Json(departure.field));
    report.problem({.code = "recording.departs",
                    .message = departure.sentence(),
                    .fix = "Replay it with the build and the plugins that made it.",
                    .file = arguments.input});
}

} // namespace

void replayCommand(const Arguments& arguments, Report& report) {
    const Result<Recording> recording =
        readFile(pathFromUtf8(arguments.input)).and_then([&](const auto& bytes) {
            return unpackRecording(bytes, arguments.input);
        });
    const auto plugins = report.accept(recording)
                             ? pluginsFor(recording->bundle->ai, arguments, report)
                             : std::nullopt;
    if (!plugins) {
        return;
    }
    const std::int64_t last = arguments.seek.value_or(recording->ticks);
    if (last > recording->ticks) {
        report.problem(
            {.code = "recording.too_short",
             .message = fmt::format("The recording ends at tick {}, which is before --seek {}.",
                                    recording->ticks, last),
             .file = arguments.input});
        return;
    }
    if (recording->build != thisBuild()) {
        report.problem({.severity = Severity::Warning,
                        .code = "recording.other_build",
                        .message = fmt::format(R"(It was made by "{}", and this is "{}".)",
                                               recording->build, thisBuild()),
                        .file = arguments.input});
    }
    const ThreadPool pool(arguments.threads);
    Timeline timeline({*recording, *plugins}, {.budget = 0});
    RunReporter reporter(arguments, report);
    while (timeline.tick() < last) {
        timeline.step(pool);
        reporter.note(timeline.world());
        showProgress("Replaying", timeline.tick(), last);
    }
    reporter.finish(timeline.world());
    report.value("matches", !timeline.departure());
    if (timeline.departure()) {
        reportDeparture(timeline, pool, arguments, report);
    } else {
        report.line(
            fmt::format("It matches the recording up to tick {} of {}.", last, recording->ticks));
    }
}

} // namespace sandtable
