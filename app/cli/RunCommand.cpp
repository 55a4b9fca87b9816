#include "app/cli/Inputs.h"
#include "app/cli/LogReporter.h"
#include "app/threads/ThreadPool.h"
#include "project/files/ProjectText.h"
#include "sim/Checkpoint.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::unique_ptr<World> worldFromProject(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    const auto level = stored ? chooseLevel(stored->project, arguments, report) : std::nullopt;
    if (!stored || !level) {
        return nullptr;
    }
    const Compilation compilation = compileWithProgress(stored->project, arguments, {*level});
    report.problemsIn(stored->folder, compilation.problems);
    return report.failed() ? nullptr
                           : std::make_unique<World>(compilation.bundle(), 0, arguments.seed);
}

std::unique_ptr<World> worldFromBundle(const Arguments& arguments, Report& report) {
    Result<Bundle> bundle =
        readFile(pathFromUtf8(arguments.input)).and_then([&](const auto& bytes) {
            return readBundle(bytes, arguments.input);
        });
    if (!report.accept(bundle)) {
        return nullptr;
    }
    const auto level = choose("level", arguments.level, choicesOf(bundle->levels),
                              bundle->settings.get<Id>("start_level"), arguments, report);
    const auto index = indexOfId(bundle->levels, level.value_or(Id()));
    return index ? std::make_unique<World>(std::make_shared<Bundle>(std::move(*bundle)), *index,
                                           arguments.seed)
                 : nullptr;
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

std::string hashText(const World& world) {
    return fmt::format("{:016x}", world.stateHash());
}

void describeEnd(const World& world, Report& report) {
    report.value("ticks", world.tick());
    report.value("hash", hashText(world));
    report.line(fmt::format("{} ticks, hash {}", world.tick(), hashText(world)));
    Json::Array actors;
    for (const ActorDefinition& actor : world.level().actors) {
        const auto index = static_cast<ActorIndex>(actors.size());
        const Vec3 position = world.pose(index).position;
        const std::string move(
            world.navigates(index)
                ? moveStatusNames[static_cast<std::size_t>(world.moveStatus(index))]
                : "");
        actors.push_back(
            Json::object({{"id", actor.id}, {"name", actor.name}, {"position", position}}));
        actors.back().addUnlessEmpty("move", move);
        report.line(fmt::format("  {:<20} {:8.2f} {:8.2f} {:8.2f}{}", actor.name,
                                roundTo(position.x, 100), roundTo(position.y, 100),
                                roundTo(position.z, 100), move.empty() ? "" : "  " + move));
    }
    report.value("actors", std::move(actors));
}

} // namespace

void runCommand(const Arguments& arguments, Report& report) {
    const FilePath input = pathFromUtf8(arguments.input);
    std::error_code ignored;
    const bool isProject = is_directory(input, ignored) || input.extension() == projectExtension;
    const auto world =
        isProject ? worldFromProject(arguments, report) : worldFromBundle(arguments, report);
    if (!world || (!arguments.resume.empty() && !resume(*world, arguments, report))) {
        return;
    }
    const ThreadPool pool(arguments.threads);
    std::string lastCheckpoint = world->saveState();
    Json::Array hashes;
    LogReporter log(arguments, report);
    while (world->tick() < arguments.ticks) {
        world->step(pool);
        log.add(readLog(*world));
        if (!arguments.checkpoint.empty() && world->isAtCheckpoint()) {
            lastCheckpoint = world->saveState();
        }
        if (arguments.hashes) {
            hashes.emplace_back(hashText(*world));
            report.line(fmt::format("tick {}: {}", world->tick(), hashes.back().asString()));
        }
        showProgress("Running", world->tick(), arguments.ticks);
    }
    describeEnd(*world, report);
    log.finish();
    if (arguments.hashes) {
        report.value("hashes", std::move(hashes));
    }
    if (!arguments.checkpoint.empty()) {
        report.accept(
            writeFile(pathFromUtf8(arguments.checkpoint), packCheckpoint(*world, lastCheckpoint)));
    }
}

} // namespace sandtable
