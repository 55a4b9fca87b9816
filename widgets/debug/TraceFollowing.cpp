#include "sim/debug/TraceViews.h"
#include "widgets/debug/PlayRun.h"

#include <fstream>

namespace sandtable {
namespace {

class TraceFollower {
public:
    TraceFollower(const FilePath& file, TraceViews views)
        : m_file(file), m_trace(toUtf8(file)), m_views(std::move(views)) {}

    std::int64_t tick() const { return static_cast<std::int64_t>(m_position); }

    /// With no frame if there is nothing new to show.
    RunNews advance(const PlayOrders& orders, bool hasNewOrders, const std::stop_token& stop) {
        RunNews news;
        const std::int64_t before = tick();
        const bool wasAtEnd = before >= m_trace.end();
        const bool hasGrown = readOn(news, stop);
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> passed = now - std::exchange(m_lastAdvance, now);
        if (orders.untilTick != PlayRun::forever) {
            m_position = static_cast<double>(orders.untilTick);
        } else if (wasAtEnd || orders.speed == 0) {
            m_position = static_cast<double>(m_trace.end());
        } else {
            m_position += passed.count() * orders.speed * m_trace.tickRate();
        }
        m_position = std::min(m_position, static_cast<double>(m_trace.end()));
        m_isChronicleStale = m_isChronicleStale || hasGrown;
        if (hasNewOrders || tick() != before || m_isChronicleStale || !news.log.empty()) {
            show(orders, news);
        }
        return news;
    }

private:
    using Clock = std::chrono::steady_clock;

    /// Whether anything has changed.
    bool readOn(RunNews& news, const std::stop_token& stop) {
        constexpr std::size_t bite = std::size_t{1} << 20U;
        constexpr std::size_t tailSize = 256;
        std::ifstream stream(m_file, std::ios::binary);
        const auto read = [&](std::size_t most) {
            std::string bytes(most, '\0');
            bytes.resize(stream.read(bytes.data(), std::ssize(bytes)).gcount());
            return bytes;
        };
        // A game that is started again writes over its file.
        stream.seekg(m_offset - std::ssize(m_tail));
        if (stream.is_open() && read(m_tail.size()) != m_tail) {
            *this = TraceFollower(m_file, m_views);
            return true;
        }
        bool hasChanged = false;
        while (!m_isRefused && !stop.stop_requested() && stream.peek() != EOF) {
            const std::string bytes = read(bite);
            m_offset += std::ssize(bytes);
            m_tail += bytes;
            m_tail.erase(0, m_tail.size() - std::min(m_tail.size(), tailSize));
            hasChanged = true;
            if (const Result<void> taken = m_trace.append(bytes); !taken) {
                m_isRefused = true;
                news.log.push_back({.tick = m_trace.end(),
                                    .text = taken.error().toString(),
                                    .code = taken.error().code});
            }
        }
        const std::span<const LogLine> log = m_trace.log();
        const std::size_t first = std::min(std::exchange(m_logged, log.size()), log.size());
        news.log.insert(news.log.begin(), log.begin() + first, log.end());
        return hasChanged;
    }

    void show(const PlayOrders& orders, RunNews& news) {
        news.frame = std::make_shared<Frame>(m_views.frameAt(
            m_trace, tick(), {orders.graph, orders.pickedActor, orders.preferredActor}));
        const auto& report = news.frame->report;
        const ActorIndex actor = report ? report->actor : m_chronicle->actor;
        // A long trace's lanes take at most a tenth of the time.
        if (const Clock::time_point began = Clock::now();
            actor != m_chronicle->actor || (m_isChronicleStale && began >= m_nextChronicle)) {
            m_chronicle = std::make_shared<Chronicle>(m_views.chronicleOf(m_trace, actor));
            m_isChronicleStale = false;
            m_nextChronicle = began + (10 * (Clock::now() - began));
        }
        news.status = {.end = m_trace.end(), .traced = m_chronicle};
    }

    FilePath m_file;
    GameTrace m_trace;
    TraceViews m_views;
    std::streamoff m_offset = 0;
    std::string m_tail; ///< The last bytes that were read.
    bool m_isRefused = false;
    std::size_t m_logged = 0;

    double m_position = 0.0;
    Clock::time_point m_lastAdvance = Clock::now();
    std::shared_ptr<const Chronicle> m_chronicle = std::make_shared<Chronicle>();
    bool m_isChronicleStale = true;
    Clock::time_point m_nextChronicle;
};

} // namespace

void PlayRun::follow(const FilePath& trace, const std::shared_ptr<const Bundle>& bundle,
                     const std::function<void()>& announce) {
    constexpr auto pollInterval = std::chrono::milliseconds(16);
    TraceFollower follower(trace, TraceViews(bundle));
    std::unique_lock lock(m_mutex);
    while (!m_stop.stop_requested()) {
        m_wake.wait_for(lock, stopToken(), pollInterval, [this] { return m_ordersChanged; });
        const bool hasNewOrders = std::exchange(m_ordersChanged, false);
        const PlayOrders orders = m_orders;
        m_tasks.clear();
        lock.unlock();
        RunNews news = follower.advance(orders, hasNewOrders, stopToken());
        lock.lock();
        m_tick = follower.tick();
        if (!m_ordersChanged && m_orders.untilTick != forever) {
            m_orders.untilTick = m_tick; // Stepping cannot go past what the game has written.
        }
        if (addNews(std::move(news))) {
            announce();
        }
    }
}

} // namespace sandtable
