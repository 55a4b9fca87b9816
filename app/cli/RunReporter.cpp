#include "app/cli/RunReporter.h"

#include "base/FieldsJson.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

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

void RunReporter::note(const World& world) {
    m_log.add(readLog(world));
    if (m_arguments.events) {
        describeEvents(world, m_events, m_report);
    }
    if (m_arguments.hashes) {
        m_hashes.emplace_back(hashText(world));
        m_report.line(fmt::format("tick {}: {}", world.tick(), m_hashes.back().asString()));
    }
}

void RunReporter::finish(const World& world) {
    describeEnd(world, m_report);
    m_log.finish();
    if (m_arguments.events) {
        m_report.value("events", std::move(m_events));
    }
    if (m_arguments.hashes) {
        m_report.value("hashes", std::move(m_hashes));
    }
}

} // namespace sandtable
