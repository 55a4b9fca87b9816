#include "widgets/debug/PlayRun.h"

#include "agents/Components.h"

#include <chrono>
#include <utility>

namespace sandtable {
namespace {

std::optional<ActorIndex> actorToWatch(const LevelDefinition& level, const PlayOrders& orders) {
    const auto rank = [&](ActorIndex index) {
        const ActorDefinition& actor = level.actors[index];
        return std::pair(actor.id != orders.preferredActor, std::string_view(actor.name));
    };
    std::optional<ActorIndex> chosen;
    for (ActorIndex index = 0; index < level.actors.size(); ++index) {
        const Fields* brain = level.actors[index].component(brainComponent());
        if (brain != nullptr && brain->get<Id>("graph") == orders.graph &&
            (!chosen || rank(index) < rank(*chosen))) {
            chosen = index;
        }
    }
    return chosen;
}

} // namespace

void PlayRun::loop(World& world, const Jobs& jobs, const std::function<void()>& announce) {
    using Clock = std::chrono::steady_clock;
    constexpr auto longestCatchUp = std::chrono::milliseconds(100);
    constexpr auto shortestFrame = std::chrono::milliseconds(8);
    Clock::time_point due = Clock::now();
    Clock::time_point lastFrame;
    std::optional<ActorIndex> watched;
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
        m_tick += steps ? 1 : 0;
        lock.unlock();

        if (ordersChanged) {
            watched = actorToWatch(world.level(), orders);
            world.watch(watched);
        }
        if (steps) {
            world.step(jobs);
            const std::chrono::duration<double> period(
                orders.speed > 0 ? 1 / (orders.speed * world.tickRate()) : 0);
            due = std::max(due + std::chrono::duration_cast<Clock::duration>(period),
                           Clock::now() - longestCatchUp);
        }
        std::shared_ptr<const Frame> frame;
        if (ordersChanged || world.tick() >= orders.untilTick ||
            Clock::now() - lastFrame >= shortestFrame) {
            frame = std::make_shared<Frame>(captureFrame(world, watched));
            lastFrame = Clock::now();
        }

        lock.lock();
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

std::shared_ptr<const Frame> PlayRun::takeFrame() {
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_frame, nullptr);
}

} // namespace sandtable
