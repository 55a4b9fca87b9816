#include "sim/replay/Timeline.h"

#include <fmt/format.h>

namespace sandtable {

std::string Departure::sentence() const {
    const std::string when = agreedUntil + 1 == tick
                                 ? fmt::format("at tick {}", tick)
                                 : fmt::format("between ticks {} and {}", agreedUntil + 1, tick);
    const std::string what =
        field.empty()
            ? ""
            : fmt::format(" At tick {}, the first field that differs is {}.", fieldTick, field);
    return fmt::format("The replay departs from the recording {}.{}", when, what);
}

Timeline::Timeline(History history, TimelineOptions options)
    : m_history(std::move(history)), m_options(options) {
    for (const Checkpoint& checkpoint : m_history.checkpoints) {
        m_checkpointBytes += checkpoint.state->size();
    }
    load(nullptr);
}

void Timeline::load(const Checkpoint* checkpoint) {
    const Recording& recording = m_history.recording;
    const auto& bundle = checkpoint != nullptr ? checkpoint->bundle : recording.bundle;
    const auto lineage = checkpoint != nullptr ? checkpoint->lineage : nullptr;
    if (checkpoint == nullptr || m_world->lineage() != lineage) {
        m_world =
            std::make_unique<World>(bundle, indexOfId(bundle->levels, recording.level).value_or(0),
                                    recording.seed, m_history.plugins, lineage);
    }
    if (checkpoint != nullptr && !m_world->restoreState(*checkpoint->state)) {
        load(nullptr); // A script may have refused its state. The long way round needs none.
    }
    m_nextInput =
        std::ranges::lower_bound(inputs(), tick(), {}, &RunInput::tick) - inputs().begin();
    m_world->brains().watch(m_watch);
}

void Timeline::watch(Watch watch) {
    m_watch = std::move(watch);
    m_world->brains().watch(m_watch);
}

void Timeline::give(RunInput input) {
    const std::int64_t now = input.tick = tick();
    Recording& recording = m_history.recording;
    std::vector<RunInput>& all = recording.inputs;
    if (input.kind == RunInput::Kind::Key || input.kind == RunInput::Kind::Edit) {
        all.erase(
            std::ranges::remove(all.begin() + m_nextInput, all.end(), input.kind, &RunInput::kind)
                .begin(),
            all.end());
    }
    all.insert(all.begin() + m_nextInput, std::move(input));
    recording.hashes.resize(std::min<std::size_t>(recording.hashes.size(), now));
    recording.states.erase(recording.states.upper_bound(now), recording.states.end());
    recording.ticks = now;
    std::vector<Checkpoint>& checkpoints = m_history.checkpoints;
    for (; !checkpoints.empty() && checkpoints.back().tick > now; checkpoints.pop_back()) {
        m_checkpointBytes -= checkpoints.back().state->size();
    }
    if (m_departure && m_departure->tick > now) {
        m_departure.reset();
    }
    applyNext();
}

void Timeline::applyNext() {
    apply(inputs()[m_nextInput++], m_world);
    m_world->brains().watch(m_watch);
}

void Timeline::applyDueInputs() {
    while (m_nextInput < inputs().size() && inputs()[m_nextInput].tick <= tick()) {
        applyNext();
    }
}

void Timeline::step(const Jobs& jobs) {
    applyDueInputs();
    m_world->step(jobs);
    m_history.recording.ticks = std::max(end(), tick());
    if (m_options.budget > 0 || m_options.mostActorsHashed > 0) {
        checkOrNoteHash();
        nameDifference();
        keepCheckpoint();
    }
}

void Timeline::checkOrNoteHash() {
    std::vector<std::uint64_t>& hashes = m_history.recording.hashes;
    hashes.resize(end());
    const auto now = hashes.begin() + tick() - 1;
    if (*now == 0) {
        const bool isHashed =
            m_world->roster().size() <= m_options.mostActorsHashed || m_world->isAtCheckpoint();
        *now = isHashed && !m_departure ? m_world->stateHash() : 0;
    } else if ((!m_departure || tick() < m_departure->tick) && *now != m_world->stateHash()) {
        const auto agreed = std::find_if(std::make_reverse_iterator(now), hashes.rend(),
                                         [](std::uint64_t hash) { return hash != 0; });
        m_departure = {.agreedUntil = hashes.rend() - agreed, .tick = tick()};
    }
}

void Timeline::nameDifference() {
    if (!m_departure || !m_departure->field.empty() || tick() < m_departure->tick) {
        return;
    }
    const std::map<std::int64_t, SavedState>& states = m_history.recording.states;
    const Checkpoint* own = checkpointBefore(tick() + 1);
    SavedState state = own != nullptr && own->tick == tick() ? own->state : nullptr;
    if (states.contains(tick())) {
        state = states.at(tick());
    }
    if (state) {
        m_departure->field = m_world->differenceFrom(*state).value_or("");
        m_departure->fieldTick = tick();
    }
}

void Timeline::keepCheckpoint() {
    constexpr std::int64_t closest = 30;
    const Checkpoint* last = checkpointBefore(tick() + 1);
    if (m_options.budget == 0 || !m_world->isAtCheckpoint() ||
        tick() - (last != nullptr ? last->tick : 0) < closest) {
        return;
    }
    std::vector<Checkpoint>& checkpoints = m_history.checkpoints;
    const auto state = std::make_shared<std::string>(m_world->saveState());
    state->shrink_to_fit();
    m_checkpointBytes += state->size();
    checkpoints.insert(std::ranges::upper_bound(checkpoints, tick(), {}, &Checkpoint::tick),
                       {tick(), state, m_world->sharedBundle(), m_world->lineage()});
    thinOut();
}

void Timeline::setBudget(std::size_t bytes) {
    m_options.budget = bytes;
    thinOut();
}

// Gaps may grow with their distance from the present, where a designer is likeliest to scrub.
void Timeline::thinOut() {
    constexpr double nearby = 600;
    std::vector<Checkpoint>& all = m_history.checkpoints;
    const auto lossOf = [&](std::size_t place) {
        const std::int64_t before = place > 0 ? all[place - 1].tick : 0;
        const std::int64_t after =
            place + 1 < all.size() ? all[place + 1].tick : (2 * all[place].tick) - before;
        return static_cast<double>(after - before) /
               (nearby + static_cast<double>(std::abs(tick() - all[place].tick)));
    };
    while (m_checkpointBytes > m_options.budget) {
        std::size_t least = 0;
        for (std::size_t place = 1; place < all.size(); ++place) {
            least = lossOf(place) < lossOf(least) ? place : least;
        }
        m_checkpointBytes -= all[least].state->size();
        all.erase(all.begin() + least);
    }
}

const Checkpoint* Timeline::checkpointBefore(std::int64_t tick) const {
    const auto later = std::ranges::lower_bound(m_history.checkpoints, tick, {}, &Checkpoint::tick);
    return later == m_history.checkpoints.begin() ? nullptr : &*std::prev(later);
}

void Timeline::approach(std::int64_t target) {
    const Checkpoint* nearest = checkpointBefore(target);
    if (tick() >= target || (nearest != nullptr && nearest->tick > tick())) {
        load(nearest);
    }
}

void Timeline::seek(std::int64_t target, const Jobs& jobs) {
    approach(target);
    while (tick() < target) {
        step(jobs);
    }
}

void Timeline::repeatLastStep(const Jobs& jobs) {
    const std::size_t applied = m_nextInput;
    seek(tick(), jobs);
    while (m_nextInput < applied) {
        applyNext();
    }
}

Recording Timeline::recording() const {
    constexpr std::size_t mostStateBytes = std::size_t{8} << 20U;
    Recording saved = m_history.recording;
    saved.hashes.resize(saved.ticks);
    if (m_departure || !saved.states.empty()) {
        return saved;
    }
    const std::size_t stride = (m_checkpointBytes / mostStateBytes) + 1;
    for (std::size_t place = stride - 1; place < m_history.checkpoints.size(); place += stride) {
        saved.states[m_history.checkpoints[place].tick] = m_history.checkpoints[place].state;
    }
    if (m_world->tick() == end() && (inputs().empty() || inputs().back().tick < end())) {
        saved.states[end()] = std::make_shared<std::string>(m_world->saveState());
    }
    return saved;
}

} // namespace sandtable
