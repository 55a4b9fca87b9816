#pragma once

#include "sandtable/flocking.h"

namespace sandtable {

/// A flock's rules as the manual gives them, with no grid. No two boids may be at one point.
inline steering::Vector allPairsForce(std::span<const steering::Mover> boids, std::size_t own,
                                      const steering::FlockRules& rules) {
    const double close = rules.separationRange * rules.separationRange;
    const double seen = rules.perceptionRange * rules.perceptionRange;
    const double either = std::max(close, seen);
    const steering::Mover boid = boids[own];
    steering::Vector push;
    steering::Vector follow;
    double count = 0;
    for (std::size_t other = 0; other < boids.size(); ++other) {
        const steering::Vector offset = boids[other].position - boid.position;
        const double squared = offset.dot(offset);
        if (squared >= either || other == own) {
            continue;
        }
        if (squared < close) {
            push = push - (offset * ((close - squared) / (squared + (close / 16))));
        }
        if (squared < seen) {
            follow = follow + ((boids[other].velocity - boid.velocity) * rules.alignment) +
                     (offset * rules.cohesion);
            ++count;
        }
    }
    return (push * rules.separation) + (follow * (1 / std::max(count, 1.0)));
}

} // namespace sandtable
