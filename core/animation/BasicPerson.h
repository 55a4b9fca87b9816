#pragma once

#include "animation/Clip.h"

namespace sandtable {

// A person who is worked out rather than recorded, for projects that have no motion capture.

/// Of 1.8 m, facing +Z with its arms down.
Bones basicBones();

struct Stride {
    double speed = 0.0;    ///< In m/s. Above 2.2 it runs.
    double turnRate = 0.0; ///< In °/s, to its left.
};

/// So many pairs of steps, whose feet do not slide. With neither speed nor turn, it stands and
/// breathes.
Keyframes strideKeys(const Stride& stride, int cycles = 1);
Keyframes waveKeys();

} // namespace sandtable
