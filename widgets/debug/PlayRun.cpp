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
        return std::tuple(preferred == nullptr || index != *preferred,
                          !world.roster().wasPlaced(index),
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

} // namespace

/// The part of a run that only its worker touches.
class PlayRun::Worker {
public:
    Worker(const History& start, const Jobs& jobs)
        : timeline(start, {.mostActorsHashed = mostHashed}), m_jobs(jobs) {
        publishScript();
    }

    void obey(const PlayOrders& given) {
        if (given.breakpoints != orders.breakpoints) {
            m_breakpoints = Breakpoints(given.breakpoints);
        }
        orders = given;
        timeline.setBudget(orders.checkpointBudget);
        if (orders.untilTick < timeline.tick() ||
            (orders.seeks && orders.untilTick > timeline.tick())) {
            timeline.approach(orders.untilTick);
        }
        // A paused run shows what the new actor's nodes did at once, if that is soon done.
        if (chooseWatched() && m_watched && orders.untilTick == timeline.tick() &&
            timeline.world().roster().size() <= mostHashed) {
            timeline.repeatLastStep(m_jobs);
        }
    }

    void give(RunInput input) {
        if (timeline.tick() < timeline.end()) {
            m_status.fork = std::make_shared<Fork>(Fork{timeline.history(), timeline.tick()});
        }
        timeline.give(std::move(input));
        m_loggedUntil = timeline.tick();
        publishScript();
    }

    bool isCatchingUp() const {
        return orders.seeks && timeline.tick() < std::min(orders.untilTick, timeline.end());
    }

    void step(RunNews& news) {
        const bool breaks = !isCatchingUp();
        timeline.applyDueInputs();
        if (breaks) {
            m_breakpoints.prepare(timeline.world());
        }
        timeline.step(m_jobs);
        World& world = timeline.world();
        news.hit = breaks ? m_breakpoints.check(world) : std::nullopt;
        for (std::size_t system = 0; system < timedSystemNames.size(); ++system) {
            double& usual = m_status.systemSeconds[system];
            usual +=
                (world.systemSeconds()[system] - usual) /
                static_cast<double>(std::clamp<std::int64_t>(world.tick(), 1, world.tickRate()));
        }
        if (world.tick() > m_loggedUntil) {
            m_loggedUntil = world.tick();
            std::ranges::move(readLog(world), std::back_inserter(news.log));
            std::ranges::move(orders.logsEvents ? readEvents(world) : std::vector<LogLine>(),
                              std::back_inserter(news.log));
        }
    }

    void capture(RunNews& news) {
        chooseWatched(); // Again, since brains may have been swapped.
        const World& world = timeline.world();
        const ActorIndex* placed = findIn(world.roster().placed(), orders.selectedActor);
        news.frame = std::make_shared<Frame>(captureFrame(
            world, m_watched, orders.graph, placed != nullptr ? *placed : orders.pickedActor));
        m_status.end = timeline.end();
        m_status.departure = timeline.departure();
        m_status.checkpoints = timeline.history().checkpoints.size();
        m_status.checkpointBytes = timeline.checkpointBytes();
        news.status = m_status;
    }

    Timeline timeline;
    PlayOrders orders;

private:
    /// Beyond this many actors, a hash on every tick would slow the run noticeably.
    static constexpr std::size_t mostHashed = 500;

    /// Whether it is another.
    bool chooseWatched() {
        const std::optional<ActorIndex> chosen = actorToWatch(timeline.world(), orders);
        timeline.watch({chosen, m_breakpoints.needTraces()});
        return std::exchange(m_watched, chosen) != chosen;
    }

    void publishScript() {
        const Recording& all = timeline.history().recording;
        m_status.script = std::make_shared<History>(History{{.bundle = all.bundle,
                                                             .level = all.level,
                                                             .seed = all.seed,
                                                             .inputs = all.inputs,
                                                             .build = all.build},
                                                            timeline.history().plugins});
    }

    const Jobs& m_jobs;
    Breakpoints m_breakpoints;
    std::optional<ActorIndex> m_watched;
    RunStatus m_status;
    std::int64_t m_loggedUntil = 0;
};

void PlayRun::loop(const History& start, const Jobs& jobs, const std::function<void()>& announce) {
    using Clock = std::chrono::steady_clock;
    constexpr auto longestCatchUp = std::chrono::milliseconds(100);
    constexpr auto shortestFrame = std::chrono::milliseconds(8);
    Worker worker(start, jobs);
    Clock::time_point due = Clock::now();
    Clock::time_point nextFrame;
    std::unique_lock lock(m_mutex);
    while (!m_stop.stop_requested()) {
        const auto isCalled = [this] { return m_ordersChanged || !m_tasks.empty(); };
        if (m_tick < m_orders.untilTick) {
            m_wake.wait_until(lock, stopToken(), due, isCalled);
        } else {
            m_wake.wait(lock, stopToken(), isCalled);
            due = Clock::now();
        }
        const bool wasCalled = isCalled();
        const std::optional<PlayOrders> orders =
            std::exchange(m_ordersChanged, false) ? std::optional(m_orders) : std::nullopt;
        const std::vector<Task> tasks = std::exchange(m_tasks, {});
        const bool steps = !wasCalled && m_tick < m_orders.untilTick && Clock::now() >= due;
        m_tick += static_cast<int>(steps);
        const bool isFrameWanted = m_news.frame == nullptr;
        lock.unlock();

        RunNews news;
        std::ranges::for_each(tasks, [&](const Task& task) { task(worker); });
        if (orders) {
            worker.obey(*orders);
        }
        if (steps) {
            worker.step(news);
            const double rate = worker.orders.speed * worker.timeline.world().tickRate();
            due = std::max(due + std::chrono::duration_cast<Clock::duration>(
                                     std::chrono::duration<double>(rate > 0 ? 1 / rate : 0)),
                           Clock::now() - longestCatchUp);
        }
        const bool hasHalted = news.hit || worker.timeline.tick() >= worker.orders.untilTick;
        if (!worker.isCatchingUp() && (hasHalted || (isFrameWanted && Clock::now() >= nextFrame))) {
            // However many actors there are, frames take at most a fifth of the run's time.
            const Clock::time_point began = Clock::now();
            worker.capture(news);
            nextFrame =
                began + std::max<Clock::duration>(shortestFrame, 5 * (Clock::now() - began));
        }

        lock.lock();
        m_tick = worker.timeline.tick();
        if (addNews(std::move(news))) {
            announce();
        }
    }
}

bool PlayRun::addNews(RunNews news) {
    std::ranges::move(news.log, std::back_inserter(m_news.log));
    m_news.log.erase(m_news.log.begin(),
                     m_news.log.end() - std::min(m_news.log.size(), logLinesKept));
    if (news.hit) {
        m_news.hit = std::move(news.hit);
        m_orders.untilTick = m_tick;
        m_ordersChanged = true;
    }
    if (!news.frame) {
        return false;
    }
    m_news.status = std::move(news.status);
    return std::exchange(m_news.frame, std::move(news.frame)) == nullptr;
}

void PlayRun::order(const std::function<void(PlayOrders&, std::int64_t)>& change) {
    const std::scoped_lock lock(m_mutex);
    change(m_orders, m_tick);
    m_ordersChanged = true;
    m_wake.notify_all();
}

void PlayRun::post(Task task) {
    const std::scoped_lock lock(m_mutex);
    m_tasks.push_back(std::move(task));
    m_wake.notify_all();
}

void PlayRun::give(std::function<RunInput(const World&)> input) {
    post([make = std::move(input)](Worker& worker) {
        // One that is given while the run seeks is meant for where that ends.
        RunNews unseen;
        while (worker.isCatchingUp()) {
            worker.step(unseen);
        }
        worker.give(make(worker.timeline.world()));
    });
}

void PlayRun::consult(std::function<void(const Timeline&)> question) {
    post([ask = std::move(question)](const Worker& worker) { ask(worker.timeline); });
}

RunNews PlayRun::takeNews() {
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_news, {});
}

} // namespace sandtable
