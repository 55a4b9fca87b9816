#include "sandtable/flocking.h"

#include "base/SpatialGrid.h"

#include <utility>

namespace sandtable::steering {
namespace {

struct FlockSums {
    Vec2 offset{};
    Vec2 velocity{};
    Vec2 push{};
    double seen = 0.0;
    int coincident = 0;
};

Vector asVector(const Vec2& vector) {
    return {vector.x, vector.y};
}

} // namespace

struct Flock::Arrangement {
    double range() const { return std::max(rules.perceptionRange, rules.separationRange); }

    // Both loops are free of branches, which could not be predicted, and x and z share each
    // vector instruction.
    FlockSums sumRound(const Vec2& at) const {
        const double either = range() * range();
        const double seen = rules.perceptionRange * rules.perceptionRange;
        const double close = rules.separationRange * rules.separationRange;
        const double softening = (close / 16) + 1e-300;
        FlockSums sums;
        std::array<std::uint32_t, 256> near;
        std::size_t count = 0;
        const auto addNear = [&] {
            FlockSums own = sums;
            for (const std::uint32_t slot : std::span(near).first(std::exchange(count, 0))) {
                const Vec2 offset = positions[slot] - at;
                const double squared = glm::dot(offset, offset);
                const auto counts = static_cast<double>(static_cast<int>(squared < seen));
                const double depth = close - squared;
                own.seen += counts;
                own.offset += offset * counts;
                own.velocity += velocities[slot] * counts;
                own.push -= offset * ((depth + std::abs(depth)) / (2 * (squared + softening)));
                own.coincident += static_cast<int>(squared <= 0);
            }
            sums = own;
        };
        grid.forEachRun(at, range(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t slot = begin; slot < end; ++slot) {
                const Vec2 offset = positions[slot] - at;
                near[count] = static_cast<std::uint32_t>(slot);
                count += static_cast<std::size_t>(glm::dot(offset, offset) < either);
                if (count == near.size()) {
                    addNear();
                }
            }
        });
        addNear();
        return sums;
    }

    FlockRules rules;
    SpatialGrid grid;
    // In the grid's order.
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
    std::vector<std::uint32_t> slots; ///< By boid.
};

Flock::Flock() : m_arrangement(std::make_unique<Arrangement>()) {}
Flock::Flock(Flock&& other) noexcept = default;
Flock& Flock::operator=(Flock&& other) noexcept = default;
Flock::~Flock() = default;

void Flock::arrange(std::span<const Mover> boids, const FlockRules& rules) {
    Arrangement& all = *m_arrangement;
    all.rules = rules;
    all.grid.clear();
    for (std::uint32_t boid = 0; boid < boids.size(); ++boid) {
        all.grid.add(boid, Vec2(boids[boid].position.x, boids[boid].position.z));
    }
    all.grid.sort(all.range());
    all.positions.resize(boids.size());
    all.velocities.resize(boids.size());
    all.slots.resize(boids.size());
    for (std::uint32_t slot = 0; slot < boids.size(); ++slot) {
        const Mover& boid = boids[all.grid.indexAt(slot)];
        all.slots[all.grid.indexAt(slot)] = slot;
        all.positions[slot] = {boid.position.x, boid.position.z};
        all.velocities[slot] = {boid.velocity.x, boid.velocity.z};
    }
}

Vector Flock::force(std::size_t boid) const {
    const Arrangement& all = *m_arrangement;
    const FlockRules& rules = all.rules;
    const std::size_t slot = all.slots[boid];
    FlockSums sums = all.sumRound(all.positions[slot]);
    // It has counted itself among the coincident and the seen.
    if (sums.coincident > 1) {
        sums.push += spreadDirection(boid) * rules.separationRange;
    }
    const Vec2 slip = sums.velocity - (all.velocities[slot] * sums.seen);
    return asVector((sums.push * rules.separation) +
                    (((slip * rules.alignment) + (sums.offset * rules.cohesion)) /
                     std::max(sums.seen - 1, 1.0)));
}

void Flock::step(std::span<Mover> boids, const FlockRules& rules, Limits limits, double seconds) {
    arrange(boids, rules);
    limits.leastSpeed = rules.leastSpeed;
    limits.topSpeed = rules.greatestSpeed;
    for (std::size_t slot = 0; slot < boids.size(); ++slot) {
        const std::size_t boid = m_arrangement->grid.indexAt(slot);
        boids[boid] = advance(boids[boid], force(boid), limits, seconds);
    }
}

} // namespace sandtable::steering
