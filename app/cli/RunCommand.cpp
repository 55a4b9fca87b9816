#include "app/cli/Inputs.h"
#include "app/cli/LogReporter.h"
#include "app/threads/ThreadPool.h"
#include "base/FieldsJson.h"
#include "project/files/ProjectText.h"
#include "sim/Checkpoint.h"
#include "sim/plugins/Binding.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::unique_ptr<World> makeWorld(std::shared_ptr<const Bundle> bundle, std::size_t level,
                                 const Arguments& arguments, Report& report) {
    Plugins plugins = loadPlugins(arguments, report);
    for (const Problem& problem : checkPlugins(bundle->ai, plugins)) {
        report.problem(problem);
    }
    return report.failed() ? nullptr
                           : std::make_unique<World>(std::move(bundle), level, arguments.seed,
                                                     std::move(plugins));
}

std::unique_ptr<World> worldFromProject(const Arguments& arguments, Report& report) {
    const auto stored = openProject(arguments, report);
    const auto level = stored ? chooseLevel(stored->project, arguments, report) : std::nullopt;
    if (!stored || !level) {
        return nullptr;
    }
    const Compilation compilation = compileWithProgress(stored->project, arguments, {*level});
    report.problemsIn(stored->folder, compilation.problems);
    return report.failed() ? nullptr : makeWorld(compilation.bundle(), 0, arguments, report);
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
    return index
               ? makeWorld(std::make_shared<Bundle>(std::move(*bundle)), *index, arguments, report)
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

/// Of the latest step.
void describeEvents(const World& world, Json::Array& events, Report& report) {
    for (const LogLine& line : readEvents(world)) {
        report.line(fmt::format("tick {}, {}: {}", line.tick, line.actor, line.text));
    }
    const auto nameOf = [&](std::optional<ActorIndex> actor) {
        return actor ? Json(world.roster().nameOf(*actor)) : Json();
    };
    for (const WorldEvent& event : world.events()) {
        const std::optional<Value> payload = payloadOf(world, event);
        events.push_back(
            Json::object({{"tick", world.tick() - 1},
                          {"event", world.bundle().ai.events[event.type].name},
                          {"actor", nameOf(event.actor)},
                          {"other", nameOf(event.other)},
                          {"payload", payload ? writeValue(*payload, untypedField()) : Json()}})
                .onOneLine());
    }
}

void describeEnd(const World& world, Report& report) {
    report.value("ticks", world.tick());
    report.value("hash", hashText(world));
    report.line(fmt::format("{} ticks, hash {}", world.tick(), hashText(world)));
    Json::Array actors;
    for (const ActorIndex index : world.roster().actors()) {
        const std::string name = world.roster().nameOf(index);
        const Vec3 position = world.pose(index).position;
        const std::string move(
            world.takesMoves(index)
                ? moveStatusNames[static_cast<std::size_t>(world.moveStatus(index))]
                : "");
        actors.push_back(Json::object(
            {{"id", world.roster().idOf(index)}, {"name", name}, {"position", position}}));
        actors.back().addUnlessEmpty("move", move);
        if (world.vitals().find(index) != nullptr) {
            actors.back().add("health", world.health(index));
        }
        report.line(fmt::format("  {:<20} {:8.2f} {:8.2f} {:8.2f}{}", name,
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
    Json::Array events;
    LogReporter log(arguments, report);
    while (world->tick() < arguments.ticks) {
        world->step(pool);
        log.add(readLog(*world));
        if (arguments.events) {
            describeEvents(*world, events, report);
        }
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
    if (arguments.events) {
        report.value("events", std::move(events));
    }
    if (arguments.hashes) {
        report.value("hashes", std::move(hashes));
    }
    if (!arguments.checkpoint.empty()) {
        report.accept(
            writeFile(pathFromUtf8(arguments.checkpoint), packCheckpoint(*world, lastCheckpoint)));
    }
}

} // namespace sandtable
