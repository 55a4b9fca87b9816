#pragma once

#include "base/Descriptor.h"
#include "physics/Body.h"

namespace sandtable {

const TypeDescriptor& bodyComponent();
const TypeDescriptor& jointComponent();

// The tables that bodies refer to.

const TypeDescriptor& physicsMaterialDescriptor();
const TypeDescriptor& densityDescriptor();
const TypeDescriptor& collisionGroupDescriptor();

/// The part of a bundle that gives a Body component its meaning. What is missing has the default.
struct PhysicsTables {
    std::vector<Record> materials;
    std::vector<Record> densities;
    std::vector<Record> groups; ///< At most `limits::collisionGroups`.

    Surface surfaceOf(const Id& material) const;
    GroupMask bitOf(const Id& group) const;
    /// The groups that it does not pass through, and that do not pass through it.
    GroupMask maskOf(const Id& group) const;
    /// In kilograms.
    double massOf(const Fields& body, const Shape& shape) const;
    /// `shape` is the body's own.
    BodyDefinition definitionOf(const Fields& body, const Shape& shape) const;
};

/// From the "shape", "size" and "mesh" of a Body.
Shape shapeOf(const Fields& body, const std::vector<MeshAsset>& meshes);
/// The shape's own origin, in its actor's space.
Vec3 centreOf(const Fields& body, const Shape& shape);
bool isTrigger(const Fields& body);

/// `centre` is the body's, in its actor's space.
JointDefinition jointOf(const Fields& joint, BodyId other, const Vec3& centre);

} // namespace sandtable
