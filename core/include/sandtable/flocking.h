/// Flocking, for a game to call alone. Link `sandtable::agents`.
#pragma once

#include "sandtable/steering.h"
#include "sandtable/types.h"

#include <memory>

namespace sandtable::steering {

struct FlockRules {
    double separationRange = 1.5; ///< Nearer than this, others repel.
    double perceptionRange = 4.0; ///< Nearer than this, others are followed.
    // Each is the acceleration for a metre, or a m/s, of what it corrects.
    double separation = 3.0;
    double alignment = 3.0;
    double cohesion = 0.6;
    double leastSpeed = 2.0;
    double greatestSpeed = 4.0;

    bool operator==(const FlockRules&) const = default;
};

/// Separation, alignment and cohesion. Each boid looks only at those in the grid cells round it.
class ST_API Flock {
public:
    Flock();
    Flock(Flock&& other) noexcept;
    Flock& operator=(Flock&& other) noexcept;
    ~Flock();

    /// Notes where all are, and how they move.
    void arrange(std::span<const Mover> boids, const FlockRules& rules);
    /// On the boid at that index, as they were arranged. Threads may call it at once.
    Vector force(std::size_t boid) const;
    /// Arranges them and advances each, at the rules' speeds and within the other limits.
    void step(std::span<Mover> boids, const FlockRules& rules, Limits limits, double seconds);

private:
    struct Arrangement;
    std::unique_ptr<Arrangement> m_arrangement;
};

} // namespace sandtable::steering
