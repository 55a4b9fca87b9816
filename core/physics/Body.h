#pragma once

#include "base/Descriptor.h"
#include "base/StateArchive.h"

namespace sandtable {

const TypeDescriptor& bodyComponent();

/// All of a body that survives a reset of the physics world. Floats, as Bullet holds them.
struct BodyState {
    std::array<float, 3> centre{};
    /// Rows of the rotation matrix. Bullet keeps a matrix, and a quaternion would round it.
    std::array<float, 9> basis{};
    std::array<float, 3> velocity{};
    std::array<float, 3> spin{};
    /// Whether it sleeps, and how long it has been still. Waking at every reset would make it
    /// creep.
    std::int32_t activation = 1;
    float stillSeconds = 0;

    Vec3 position() const { return {centre[0], centre[1], centre[2]}; }
    /// Where the body's +X points.
    Vec3 forward() const { return {basis[0], basis[3], basis[6]}; }
    void archive(StateArchive& archive) {
        archive(centre, basis, velocity, spin, activation, stillSeconds);
    }
};

} // namespace sandtable
