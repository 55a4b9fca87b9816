#include "stage/Schedule.h"

#include "brain/Declarations.h"

namespace sandtable {
namespace {

/// Nothing if its event or its receiver is missing.
std::optional<WorldEvent> eventOfTimer(const Fields& timer, const AiDefinition& ai,
                                       const Roster& roster, Agents& agents) {
    const std::optional<std::size_t> index = indexOfId(ai.events, timer.get<Id>("event"));
    const auto receiver = roster.placed().find(timer.get<Id>("receiver"));
    const auto& to = timer.get<std::string>("to");
    if (!index || (to == "actor" && receiver == roster.placed().end())) {
        return std::nullopt;
    }
    const ValueType type = declaredType(ai.events[*index].fields, ai.enums).value_or(ValueType());
    WorldEvent event{.type = static_cast<std::uint32_t>(*index),
                     .payload = agents.brains().texts().operandOf(
                         convertTo(type, timer["payload"]).value_or(blankValue(type)))};
    if (to == "actor") {
        event.actor = receiver->second;
    } else {
        event.audience = to == "team" ? Outbox::Audience::Team : Outbox::Audience::Everyone;
        event.team = agents.numberOfTeam(timer.get<Id>("team"));
    }
    return event;
}

} // namespace

Schedule::Schedule(const Bundle& bundle, const LevelDefinition& level, const Roster& roster,
                   Agents& agents, std::uint64_t seed)
    : m_roster(roster), m_records(level.spawners) {
    const auto rhythmOf =
        [rate = bundle.settings.get<std::int32_t>("tick_rate")](const Fields& fields) {
            return Rhythm{ticksIn(fields.get<double>("delay"), rate),
                          ticksIn(fields.get<double>("interval"), rate),
                          fields.get<std::int32_t>("count")};
        };
    for (const auto& [id, name, fields] : level.spawners) {
        const Placement place = placementOf(fields);
        Spawner& spawner = m_spawners.emplace_back(
            Spawner{.rhythm = rhythmOf(fields),
                    .pose = {place.position, place.forward},
                    .scatter = fields.get<double>("scatter"),
                    .mostAlive = static_cast<std::size_t>(fields.get<std::int32_t>("most_alive")),
                    .startsOn = indexOfId(bundle.ai.events, fields.get<Id>("starts_on")),
                    .random = RandomStream::forActor(seed, id)});
        if (!spawner.startsOn) {
            spawner.nextTick = spawner.rhythm.delay;
        }
    }
    for (const Record& timer : level.timers) {
        if (const auto event = eventOfTimer(timer.fields, bundle.ai, roster, agents)) {
            m_timers.push_back({rhythmOf(timer.fields), *event});
        }
    }
}

Pose Schedule::Spawner::nextPose() {
    Vec2 offset(0.0);
    while (scatter > 0) {
        offset.x = (2 * random.nextFraction()) - 1;
        offset.y = (2 * random.nextFraction()) - 1;
        if (glm::dot(offset, offset) <= 1) {
            break;
        }
    }
    return {pose.position + atHeight(offset * scatter, 0.0), pose.forward};
}

void Schedule::runFor(std::int64_t tick, const Spawn& spawn, EventQueue& events) {
    for (std::size_t index = 0; index < m_spawners.size(); ++index) {
        runSpawner(index, tick, spawn);
    }
    for (const auto& [rhythm, event] : m_timers) {
        const std::int64_t interval = std::max<std::int64_t>(rhythm.interval, 1);
        const std::int64_t since = tick - rhythm.delay;
        if (since >= 0 && since % interval == 0 &&
            (rhythm.count == 0 || since / interval < rhythm.count)) {
            events.push_back(event);
        }
    }
}

void Schedule::runSpawner(std::size_t index, std::int64_t tick, const Spawn& spawn) {
    Spawner& spawner = m_spawners[index];
    const Rhythm& rhythm = spawner.rhythm;
    // One that has no end would otherwise fill the world at once.
    const std::int64_t interval = std::max<std::int64_t>(
        rhythm.interval, rhythm.count == 0 && spawner.mostAlive == 0 ? 1 : 0);
    while (spawner.nextTick) {
        if (spawner.mostAlive > 0 && m_roster.countFromSpawner(index) >= spawner.mostAlive) {
            // So that the interval is counted from when there is room again.
            spawner.nextTick = std::max(*spawner.nextTick, tick + 1 + interval);
            return;
        }
        if (*spawner.nextTick > tick || !spawn(index, spawner.nextPose())) {
            return;
        }
        spawner.spawned += rhythm.count > 0 ? 1 : 0;
        spawner.nextTick = rhythm.count > 0 && spawner.spawned >= rhythm.count
                               ? std::nullopt
                               : std::optional(tick + interval);
    }
}

void Schedule::Spawner::takeUpRhythm() {
    if (rhythm.count > 0 && spawned >= rhythm.count) {
        nextTick.reset();
    } else if (!startsOn && !nextTick) {
        nextTick = 0;
    } else if (!startsOn && rhythm.count > 0 && spawned == 0) {
        nextTick = rhythm.delay;
    }
}

void Schedule::archive(StateArchive& archive) {
    for (std::size_t index = 0; index < m_spawners.size(); ++index) {
        archive.within({m_records[index].name, m_records[index].id.text()}, m_spawners[index]);
        if (archive.isCarrying() && archive.isRestoring()) {
            m_spawners[index].takeUpRhythm();
        }
    }
}

void Schedule::hear(const WorldEvent& event, std::int64_t tick) {
    for (Spawner& spawner : m_spawners) {
        if (spawner.startsOn == event.type && !spawner.nextTick) {
            spawner.nextTick = tick + spawner.rhythm.delay;
            spawner.spawned = 0;
        }
    }
}

} // namespace sandtable
