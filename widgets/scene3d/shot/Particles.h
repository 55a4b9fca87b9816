#pragma once

#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

struct Particle {
    Vec3 position{};
    double radius = 0.0;
    QColor colour;
    bool glows = false;
};

/// Those of one Appearance at a time. They follow from the time and the seed alone, so they rewind
/// with the timeline, and the emitter looks as if it had always been going. Past `most`, it gives
/// off fewer.
std::vector<Particle> particlesOf(const Fields& appearance, const Transform& frame, double seconds,
                                  std::uint64_t seed, int most);

/// From the back to the front.
void inkParticles(std::vector<Particle> particles, const Camera& camera,
                  std::vector<InkVertex>& ink);

} // namespace sandtable
