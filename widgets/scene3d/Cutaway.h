#pragma once

#include "terrain/Storey.h"

namespace sandtable {

/// A height above which the level is left out, so that what is under it can be seen. Walls are
/// lowered to it, meshes are cut through, and whatever stands under it stays whole.
struct Cutaway {
    static constexpr double none = 1e9;

    double height = none;

    bool keeps(double feet) const { return feet < height; }
    bool keeps(const Storey& storey) const { return keeps(storey.elevation()); }
    bool operator==(const Cutaway&) const = default;
};

} // namespace sandtable
