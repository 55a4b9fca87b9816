#include "base/Random.h"
#include "tests/bench/Comparison.h"
#include "tests/support/AllPairs.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using steering::Mover;

class FlockWorkload {
public:
    static constexpr int ticks = 60;

    FlockWorkload() {
        SplitMix64 random(6);
        const auto fraction = [&] { return static_cast<double>(random.next() % 1'000'000) / 1e6; };
        const double scale = std::sqrt(count / 1000.0);
        for (std::size_t boid = 0; boid < count; ++boid) {
            const steering::Vector position{1200 * scale * fraction(), 900 * scale * fraction()};
            const double angle = 2 * std::numbers::pi * fraction();
            const steering::Vector heading{std::cos(angle), std::sin(angle)};
            m_start.push_back({position, heading * (50 + (30 * fraction())), heading});
        }
    }

    // Each side runs the same ticks from the same start.
    void prepareOurs() { restartIfDue(m_ours, m_ourTicks); }
    void prepareBaseline() { restartIfDue(m_plain, m_plainTicks); }
    void stepOurs() { m_flock.step(m_ours, rules, limits, seconds); }

    void stepBaseline() {
        m_forces.resize(count);
        for (std::size_t boid = 0; boid < count; ++boid) {
            m_forces[boid] = allPairsForce(m_plain, boid, rules);
        }
        for (std::size_t boid = 0; boid < count; ++boid) {
            m_plain[boid] = advance(m_plain[boid], m_forces[boid], limits, seconds);
        }
    }

    std::string check() {
        m_ours = m_plain = m_start;
        for (int tick = 0; tick < 5; ++tick) {
            stepOurs();
            stepBaseline();
        }
        double worst = 0;
        for (std::size_t boid = 0; boid < count; ++boid) {
            worst = std::max(worst, (m_ours[boid].position - m_plain[boid].position).length());
        }
        std::string finding =
            fmt::format("after 5 ticks, no boid is more than {:.1g} from the baseline's", worst);
        if (!(worst < 1e-9)) {
            throw std::runtime_error(finding);
        }
        return finding;
    }

private:
    static constexpr std::size_t count = 10'000;
    static constexpr double seconds = 1.0 / 60;
    /// The factors are 0.05, 0.1 and 0.005 for each step.
    static constexpr steering::FlockRules rules{25, 50, 3, 6, 0.3, 50, 80};
    static constexpr steering::Limits limits{80, 1e6, 36'000, 50};

    void restartIfDue(std::vector<Mover>& boids, int& ticksRun) const {
        if (ticksRun++ % ticks == 0) {
            boids = m_start;
        }
    }

    std::vector<Mover> m_start;
    std::vector<Mover> m_ours;
    std::vector<Mover> m_plain;
    std::vector<steering::Vector> m_forces;
    steering::Flock m_flock;
    int m_ourTicks = 0;
    int m_plainTicks = 0;
};

} // namespace

std::vector<Comparison> flockComparisons() {
    const Lazy<FlockWorkload> flock;
    return {{"flock", [=] { flock->stepOurs(); }, [=] { flock->stepBaseline(); },
             [=] { return flock->check(); }, [=] { flock->prepareOurs(); },
             [=] { flock->prepareBaseline(); }, FlockWorkload::ticks}};
}

} // namespace sandtable
