#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// A line across the floor at which a passage is narrowest, or at which a low ceiling begins.
struct Choke {
    MeshPoint middle;
    Vec2 left{};
    Vec2 right{};
    bool isLow = false; ///< Then the low side is the one that `forward` points to.

    double width() const { return glm::distance(left, right); }
    Vec2 forward() const { return Vec2(left.y - right.y, right.x - left.x) / width(); }
};

/// Those of a mesh that was baked with no radius, where it is narrower than `width`.
std::vector<Choke> findChokes(const NavMesh& bare, double width);

} // namespace sandtable
