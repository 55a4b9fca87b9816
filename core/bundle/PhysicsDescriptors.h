#pragma once

#include "base/Descriptor.h"

#include <array>

namespace sandtable {

// In the order of ShapeKind, and of Motion as far as a designer chooses it.
inline constexpr std::array<std::string_view, 5> shapeNames{"box", "sphere", "capsule", "hull",
                                                            "mesh"};
inline constexpr std::array<std::string_view, 5> motionNames{"static", "kinematic", "dynamic",
                                                             "character", "trigger"};

const TypeDescriptor& bodyComponent();
const TypeDescriptor& jointComponent();

// The tables that bodies refer to.

const TypeDescriptor& physicsMaterialDescriptor();
const TypeDescriptor& densityDescriptor();
const TypeDescriptor& collisionGroupDescriptor();

/// Where two meet, friction is the geometric mean of theirs, and restitution is the greater.
struct Surface {
    double friction = 0.5;
    double restitution = 0.0;
};

/// The part of a bundle that gives a Body component its meaning. What is missing has the default.
struct PhysicsTables {
    std::vector<Record> materials;
    std::vector<Record> densities;
    std::vector<Record> groups; ///< At most `limits::collisionGroups`.
};

} // namespace sandtable
