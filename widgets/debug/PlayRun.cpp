#include "widgets/debug/PlayRun.h"

#include "project/Project.h"

#include <chrono>
#include <utility>

namespace sandtable {
namespace {

std::optional<ActorIndex> actorToWatch(const World& world, const PlayOrders& orders) {
    std::map<const CompiledGraph*, bool> holdsIt{{nullptr, false}};
    const std::map<Id, ActorIndex>& placed = world.roster().placed();
    const ActorIndex* preferred =
        orders.pickedActor ? &*orders.pickedActor : findIn(placed, orders.preferredActor);
    const auto rank = [&](ActorIndex index) {
        return std::tuple(preferred == nullptr || index != *preferred, index >= placed.size(),
                          std::string_view(world.roster()[index].makeUp->name));
    };
    std::optional<ActorIndex> chosen;
    for (const ActorIndex index : world.roster().actors()) {
        const CompiledGraph* brain = world.agents().brains().mind(index).graph;
        if (!holdsIt.contains(brain)) {
            holdsIt[brain] = brain->holds(orders.graph);
        }
        if (holdsIt[brain] && (!chosen || rank(index) < rank(*chosen))) {
            chosen = index;
        }
    }
    return chosen;
}

void obey(World& world, const PlayOrders& orders) {
    world.watch(actorToWatch(world, orders));
    for (std::size_t flock = 0; flock < orders.flocks.size(); ++flock) {
        world.tuneFlock(flock, orders.flocks[flock]);
    }
}

std::shared_ptr<const Frame> frameFor(World& world, const PlayOrders& orders) {
    // Again, since brains may have been swapped.
    const std::optional<ActorIndex> watched = actorToWatch(world, orders);
    world.watch(watched);
    const ActorIndex* placed = findIn(world.roster().placed(), orders.selectedActor);
    return std::make_shared<Frame>(captureFrame(world, watched, orders.graph,
                                                placed != nullptr ? *placed : orders.pickedActor));
}

std::vector<LogLine> linesOfStep(const World& world, const PlayOrders& orders) {
    std::vector<LogLine> lines = readLog(world);
    if (orders.logsEvents) {
        std::ranges::move(readEvents(world), std::back_inserter(lines));
    }
    return lines;
}

} // namespace

void PlayRun::loop(World& world, const Jobs& jobs, const std::function<void()>& announce) {
    using Clock = std::chrono::steady_clock;
    constexpr auto longestCatchUp = std::chrono::milliseconds(100);
    constexpr auto shortestFrame = std::chrono::milliseconds(8);
    Clock::time_point due = Clock::now();
    Clock::time_point nextFrame;
    std::unique_lock lock(m_mutex);
    while (!m_stop.stop_requested()) {
        const auto changed = [this] { return m_ordersChanged; };
        if (m_tick < m_orders.untilTick) {
            m_wake.wait_until(lock, stopToken(), due, changed);
        } else {
            m_wake.wait(lock, stopToken(), changed);
            due = Clock::now();
        }
        const bool ordersChanged = std::exchange(m_ordersChanged, false);
        const PlayOrders orders = m_orders;
        const bool steps = m_tick < orders.untilTick && Clock::now() >= due;
        for (auto [input, end] = m_inputs.equal_range(m_tick); steps && input != end; ++input) {
            world.give(input->second);
        }
        m_tick += steps ? 1 : 0;
        const bool isFrameWanted = m_frame == nullptr;
        lock.unlock();

        if (ordersChanged) {
            obey(world, orders);
        }
        std::vector<LogLine> lines;
        if (steps) {
            world.step(jobs);
            lines = linesOfStep(world, orders);
            const std::chrono::duration<double> period(
                orders.speed > 0 ? 1 / (orders.speed * world.tickRate()) : 0);
            due = std::max(due + std::chrono::duration_cast<Clock::duration>(period),
                           Clock::now() - longestCatchUp);
        }
        std::shared_ptr<const Frame> frame;
        if (ordersChanged || world.tick() >= orders.untilTick ||
            (isFrameWanted && Clock::now() >= nextFrame)) {
            // However many actors there are, frames take at most a fifth of the run's time.
            const Clock::time_point start = Clock::now();
            frame = frameFor(world, orders);
            nextFrame =
                start + std::max<Clock::duration>(shortestFrame, 5 * (Clock::now() - start));
        }

        lock.lock();
        std::ranges::move(lines, std::back_inserter(m_log));
        m_log.erase(m_log.begin(), m_log.end() - std::min(m_log.size(), logLinesKept));
        if (frame && !std::exchange(m_frame, frame)) {
            announce();
        }
    }
}

void PlayRun::order(const std::function<void(PlayOrders&, std::int64_t)>& change) {
    const std::scoped_lock lock(m_mutex);
    change(m_orders, m_tick);
    m_ordersChanged = true;
    m_wake.notify_all();
}

void PlayRun::give(PlayerInput input) {
    const std::scoped_lock lock(m_mutex);
    m_inputs.erase(m_inputs.upper_bound(m_tick), m_inputs.end());
    m_inputs.emplace(m_tick, std::move(input));
}

InputRecord PlayRun::inputs() {
    const std::scoped_lock lock(m_mutex);
    return m_inputs;
}

std::vector<LogLine> PlayRun::takeLog() {
    const std::scoped_lock lock(m_mutex);
    const std::deque<LogLine> lines = std::exchange(m_log, {});
    return {lines.begin(), lines.end()};
}

std::shared_ptr<const Frame> PlayRun::takeFrame() {
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_frame, nullptr);
}

} // namespace sandtable
