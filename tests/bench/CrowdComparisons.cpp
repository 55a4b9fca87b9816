#include "tests/bench/Comparison.h"
#include "tests/bench/StockCrowd.h"
#include "tests/support/Plaza.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class CrowdWorkload {
public:
    // It starts afresh once it has run its timed ticks.
    void prepareOurs() {
        if (m_ourTicks++ % StockCrowd::timedTicks != 0) {
            return;
        }
        m_ours.crowd.clear();
        m_ours.count = 0;
        m_ours.setGait({{"acceleration", StockCrowd::acceleration}});
        for (const auto& [from, to] : m_trips) {
            m_ours.crowd.tell(m_ours.add(from), [&](Walker& walker) {
                walker.request({to, StockCrowd::speed});
                walker.follow(m_ours.paths.findPath(walker.pathRequest()));
            });
        }
        for (int tick = 0; tick < StockCrowd::warmUpTicks; ++tick) {
            stepOurs();
        }
    }

    void prepareBaseline() { m_stock.prepare(); }
    void stepOurs() { m_ours.crowd.step(Jobs()); }
    void stepBaseline() { m_stock.crowd().step(); }

    std::string check() {
        for (int tick = 0; tick < StockCrowd::timedTicks; ++tick) {
            prepareOurs();
            stepOurs();
            prepareBaseline();
            stepBaseline();
        }
        std::size_t ours = 0;
        for (ActorIndex actor = 0; actor < m_ours.count; ++actor) {
            ours += glm::length(m_ours[actor].velocity()) > StockCrowd::stillGoing ? 1 : 0;
        }
        const std::size_t stock = m_stock.crowd().countFasterThan(StockCrowd::stillGoing);
        std::string finding =
            fmt::format("of {} walkers, {} of ours and {} of the baseline's end faster than {} m/s",
                        m_trips.size(), ours, stock, StockCrowd::stillGoing);
        if (std::min(ours, stock) < m_trips.size() * 4 / 5) {
            throw std::runtime_error(finding);
        }
        return finding;
    }

private:
    Terrain m_terrain = makeRooms(512);
    Queries m_trips = walkerTrips(m_terrain, 10'000);
    Plaza m_ours{{m_terrain, roomsSettings()}, StockCrowd::rate};
    StockRuns m_stock{m_terrain, m_trips};
    int m_ourTicks = 0;
};

} // namespace

std::vector<Comparison> crowdComparisons() {
    const Lazy<CrowdWorkload> crowd;
    return {{"crowd", [=] { crowd->stepOurs(); }, [=] { crowd->stepBaseline(); },
             [=] { return crowd->check(); }, [=] { crowd->prepareOurs(); },
             [=] { crowd->prepareBaseline(); }, StockCrowd::timedTicks}};
}

} // namespace sandtable
