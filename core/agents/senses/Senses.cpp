#include "agents/senses/Senses.h"

#include "agents/senses/Components.h"
#include "base/Prefetch.h"

namespace sandtable {
namespace {

/// Noises and touches pass at this height over the feet, and so over whatever is lower.
constexpr Vec3 toEars{0.0, 1.2, 0.0};

} // namespace

void Senses::fit(ActorIndex actor, const ActorDefinition& definition, std::uint32_t team) {
    const Fields* sight = definition.component(sightComponent());
    const Fields* hearing = definition.component(hearingComponent());
    const Fields* touch = definition.component(touchComponent());
    const Fields* memory = definition.component(memoryComponent());
    const Fields* steps = definition.component(footstepsComponent());
    const bool senses =
        sight != nullptr || hearing != nullptr || touch != nullptr || memory != nullptr;
    m_teams.set(actor, team);
    if (team == noTeam && !senses && steps == nullptr) {
        m_present.remove(actor);
    } else {
        Presence& presence = m_present.has(actor) ? m_present[actor] : m_present.add(actor, {});
        presence = {
            team, hearing != nullptr ? hearing->get<double>("keenness") : 0.0, {}, presence.walked};
        if (steps != nullptr) {
            presence.footsteps = {steps->get<double>("range"),
                                  steps->get<double>("stride"),
                                  {m_library, steps->get<Id>("floor")}};
        }
    }
    if (!senses) {
        m_sensors.remove(actor);
        return;
    }
    static const Fields usualMemory(memoryComponent());
    Sensor& sensor = m_sensors.has(actor) ? m_sensors[actor] : m_sensors.add(actor, {});
    sensor.team = team;
    sensor.feelsBlows = touch != nullptr && touch->get<bool>("feels_damage");
    sensor.reach = touch != nullptr ? touch->get<double>("reach") : 0.0;
    sensor.sight =
        sight != nullptr ? std::optional(Sight(*sight, m_library, m_tickRate)) : std::nullopt;
    sensor.memory.setUp(memory != nullptr ? *memory : usualMemory, m_tickRate);
}

void Senses::remove(ActorIndex actor) {
    m_teams.set(actor, noTeam);
    m_present.remove(actor);
    m_sensors.remove(actor);
}

void Senses::clear() {
    m_teams = {};
    m_present.clear();
    m_sensors.clear();
    m_sounded.clear();
}

void Senses::feelBlow(ActorIndex victim, ActorIndex attacker, const Vec3& from, std::int64_t now) {
    if (Sensor* sensor = m_sensors.find(victim); sensor != nullptr && sensor->feelsBlows) {
        sensor->memory.receive({BuiltInEvent::Damaged, attacker, from, attacker, now}, now);
    }
}

void Senses::run(const Host& host, std::int64_t now, const Jobs& jobs,
                 const std::function<void(const Happening&)>& raise) {
    m_sensors.tidy();
    takeStock(host, now);
    std::swap(m_sounded, m_noises);
    m_noises.clear();
    m_scratch.resize(
        std::max({m_scratch.size(), batchCount(m_figures.size()), batchCount(m_sounded.size())}));
    spreadNoises(host, now, jobs);
    // By place and not by actor, so that one finds in the cache what its neighbour has read.
    parallelFor(jobs, m_figures.size(), [&](const Batch& batch) {
        for (std::size_t slot = batch.begin; slot < batch.end; ++slot) {
            perceive(host, now, slot, m_scratch[batch.number]);
        }
    });
    m_teams.settle();
    m_happenings.clear();
    for (Scratch& scratch : m_scratch) {
        std::ranges::copy(scratch.happenings, std::back_inserter(m_happenings));
        scratch.happenings.clear();
    }
    std::ranges::stable_sort(m_happenings, {}, &Happening::actor);
    std::ranges::for_each(m_happenings, std::cref(raise));
}

void Senses::perceive(const Host& host, std::int64_t now, std::size_t slot, Scratch& scratch) {
    Sensor* sensor = m_portraits[slot].sensor;
    if (sensor == nullptr) {
        return;
    }
    const ActorIndex actor = m_figures[slot].actor;
    const Pose pose{m_figures[slot].position, m_portraits[slot].forward};
    prefetchFor(slot);
    listGlimpses(*sensor, pose, scratch);
    keepUnblocked(host, actor, *sensor, pose.position, scratch.glimpses);
    sensor->memory.update({actor, pose.position, now,
                           sensor->sight ? sensor->sight->calming() : 1.0, m_teams,
                           scratch.happenings},
                          scratch.glimpses);
}

void Senses::prefetchFor(std::size_t slot) const {
    if (slot + 2 >= m_portraits.size()) {
        return;
    }
    if (const Sensor* later = m_portraits[slot + 2].sensor) {
        prefetch(std::span(later, 1));
    }
    if (const Sensor* next = m_portraits[slot + 1].sensor) {
        prefetch(std::span(next->memory.contacts()));
    }
}

void Senses::takeStock(const Host& host, std::int64_t now) {
    m_grid.clear();
    m_unsorted.clear();
    m_keenest = 0.0;
    m_present.forEach([&](ActorIndex actor, Presence& presence) {
        if (m_sensors.size() == 0 && !presence.footsteps) {
            return;
        }
        const auto [position, forward] = host.pose(actor);
        const Vec3 velocity = host.velocity(actor);
        m_grid.add(m_unsorted.size(), onGround(position));
        m_unsorted.push_back(
            {{position, actor, presence.team},
             {forward, velocity, host.health(actor), presence.keenness, m_sensors.find(actor)}});
        m_keenest = std::max(m_keenest, presence.keenness);
        if (const std::optional<Footsteps>& steps = presence.footsteps) {
            const double speed = glm::length(onGround(velocity));
            presence.walked += speed / m_tickRate;
            if (presence.walked >= steps->stride) {
                constexpr double loudest = 200.0;
                presence.walked = std::fmod(presence.walked, steps->stride);
                makeNoise({position,
                           std::clamp(steps->range * speed * steps->floor.at(host, position), 0.0,
                                      loudest),
                           Noise::Audience::Others,
                           presence.team,
                           {BuiltInEvent::Heard, actor, position, actor, now}});
            }
        }
    });
    constexpr double cellSize = 6.0;
    m_grid.sort(cellSize);
    m_figures.resize(m_unsorted.size());
    m_portraits.resize(m_unsorted.size());
    for (std::size_t slot = 0; slot < m_figures.size(); ++slot) {
        std::tie(m_figures[slot], m_portraits[slot]) = m_unsorted[m_grid.indexAt(slot)];
    }
}

void Senses::spreadNoises(const Host& host, std::int64_t now, const Jobs& jobs) {
    parallelFor(jobs, m_sounded.size(), [&](const Batch& batch) {
        for (std::size_t noise = batch.begin; noise < batch.end; ++noise) {
            findListeners(host, noise, m_scratch[batch.number].hearings);
        }
    });
    m_hearings.clear();
    for (Scratch& scratch : m_scratch) {
        m_hearings.insert(m_hearings.end(), scratch.hearings.begin(), scratch.hearings.end());
        scratch.hearings.clear();
    }
    std::ranges::sort(m_hearings, {}, [](const Hearing& hearing) {
        return std::tuple(hearing.listener, -hearing.margin, hearing.noise);
    });
    // The loudest noise of a tick drowns the others, but no word.
    std::optional<ActorIndex> hasHeard;
    for (const Hearing& hearing : m_hearings) {
        const Stimulus& stimulus = m_sounded[hearing.noise].stimulus;
        Sensor* sensor = m_sensors.find(hearing.listener);
        if (sensor != nullptr && (stimulus.kind == BuiltInEvent::Told ||
                                  std::exchange(hasHeard, hearing.listener) != hearing.listener)) {
            sensor->memory.receive(stimulus, now);
        }
    }
}

void Senses::findListeners(const Host& host, std::size_t index,
                           std::vector<Hearing>& hearings) const {
    const Noise& noise = m_sounded[index];
    const bool isRadio = noise.range == 0 && noise.stimulus.kind == BuiltInEvent::Told;
    const auto listen = [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            const Figure& figure = m_figures[slot];
            const bool isMate = figure.team == noise.team && noise.team != noTeam;
            if (figure.actor == noise.stimulus.source ||
                noise.audience == (isMate ? Noise::Audience::Others : Noise::Audience::Team)) {
                continue;
            }
            const double most = noise.range * m_portraits[slot].keenness;
            if (isRadio) {
                hearings.push_back({figure.actor, index, 0.0});
            } else if (most > 0 && glm::distance(noise.position, figure.position) <= most) {
                if (const auto way = host.soundDistance(noise.position + toEars,
                                                        figure.position + toEars, most)) {
                    hearings.push_back({figure.actor, index, most - *way});
                }
            }
        }
    };
    if (isRadio) {
        listen(0, m_figures.size());
    } else if (m_keenest > 0) {
        m_grid.forEachRun(onGround(noise.position), noise.range * m_keenest, listen);
    }
}

std::span<const std::uint32_t> Senses::findEnemiesNear(const Sensor& sensor, const Pose& pose,
                                                       std::vector<std::uint32_t>& slots) const {
    const double radius = std::max(sensor.reach, sensor.sight ? sensor.sight->range(true) : 0.0);
    if (sensor.team == noTeam || radius == 0) {
        return {};
    }
    // Who is kept is a toss-up, so each is written down and then counted or not, with no branch.
    std::size_t found = 0;
    const double furthest = radius * radius;
    m_grid.forEachRun(onGround(pose.position), radius, [&](std::size_t begin, std::size_t end) {
        slots.resize(std::max(slots.size(), found + end - begin));
        std::uint32_t* next = slots.data() + found;
        for (std::size_t slot = begin; slot < end; ++slot) {
            const Figure& figure = m_figures[slot];
            const Vec3 offset = figure.position - pose.position;
            *next = static_cast<std::uint32_t>(slot);
            next += static_cast<int>(glm::dot(offset, offset) <= furthest) &
                    static_cast<int>(figure.team != sensor.team) &
                    static_cast<int>(figure.team != noTeam);
        }
        found = next - slots.data();
    });
    std::size_t kept = 0;
    const double nearest = sensor.reach * sensor.reach * 1.001;
    for (std::size_t next = 0; next < found; ++next) {
        const Vec3 offset = m_figures[slots[next]].position - pose.position;
        slots[kept] = slots[next];
        kept += static_cast<int>(glm::dot(offset, offset) <= nearest) |
                static_cast<int>(sensor.sight && sensor.sight->isInCone(pose.forward, offset));
    }
    return std::span(slots).first(kept);
}

void Senses::listGlimpses(const Sensor& sensor, const Pose& pose, Scratch& scratch) const {
    scratch.glimpses.clear();
    for (const std::uint32_t slot : findEnemiesNear(sensor, pose, scratch.slots)) {
        const Figure& figure = m_figures[slot];
        const double distance = glm::distance(figure.position, pose.position);
        const Contact* known = sensor.sight && distance > sensor.sight->range(false)
                                   ? sensor.memory.find(figure.actor)
                                   : nullptr;
        const bool isInView =
            sensor.sight &&
            sensor.sight->frame(pose, figure.position, known != nullptr && known->isSeen) ==
                Sight::Verdict::InView;
        const bool isInReach = distance <= sensor.reach && sensor.reach > 0;
        if (isInView || isInReach) {
            scratch.glimpses.push_back({distance, figure.actor, figure.position, isInView,
                                        isInReach, 0.0, m_portraits[slot].velocity,
                                        m_portraits[slot].health});
        }
    }
}

// Nearest first, so that in a crowd it casts few more rays than it can keep enemies in mind.
void Senses::keepUnblocked(const Host& host, ActorIndex actor, const Sensor& sensor,
                           const Vec3& position, std::vector<Glimpse>& glimpses) {
    std::ranges::sort(glimpses, {}, [](const Glimpse& glimpse) {
        return std::pair(glimpse.distance, glimpse.actor);
    });
    std::size_t kept = 0;
    for (std::size_t next = 0; next < glimpses.size() && kept < sensor.memory.capacity(); ++next) {
        Glimpse glimpse = glimpses[next];
        glimpse.isInView = glimpse.isInView && sensor.sight &&
                           host.hasLineOfSight(sensor.sight->raised(
                               {position, glimpse.position, actor, glimpse.actor}));
        glimpse.isInReach =
            glimpse.isInReach &&
            host.soundDistance(position + toEars, glimpse.position + toEars, sensor.reach);
        if (glimpse.isInView && sensor.sight) {
            glimpse.suspicion = sensor.sight->suspicionOf(host, glimpse.position, glimpse.distance);
        }
        // One that stands in the dark takes up no room.
        if (glimpse.isInReach || glimpse.suspicion > 0 ||
            (glimpse.isInView && sensor.memory.find(glimpse.actor) != nullptr)) {
            glimpses[kept++] = glimpse;
        }
    }
    glimpses.resize(kept);
}

const Perception& Senses::perception(ActorIndex actor) const {
    static constexpr Perception nothing;
    const Memory* memory = memoryOf(actor);
    return memory != nullptr ? memory->gist() : nothing;
}

const Sight* Senses::sightOf(ActorIndex actor) const {
    const Sensor* sensor = m_sensors.find(actor);
    return sensor != nullptr && sensor->sight ? &*sensor->sight : nullptr;
}

std::optional<Belief> Senses::belief(const Host& host, ActorIndex asker, ActorIndex actor) const {
    const Sensor* sensor = asker != actor ? m_sensors.find(asker) : nullptr;
    if (sensor == nullptr || !Allegiances::areHostile(sensor->team, teamOf(actor))) {
        return Belief{host.pose(actor).position, host.velocity(actor), host.health(actor)};
    }
    return sensor->memory.beliefAbout(actor);
}

void Senses::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_present, m_sensors);
    archive.list("noises", m_noises);
}

} // namespace sandtable
