#pragma once

#include "base/Shapes.h"
#include "bundle/PhysicsDescriptors.h"
#include "physics/Body.h"

namespace sandtable {

Surface surfaceOf(const PhysicsTables& tables, const Id& material);
GroupMask bitOf(const PhysicsTables& tables, const Id& group);
/// The groups that it does not pass through, and that do not pass through it.
GroupMask maskOf(const PhysicsTables& tables, const Id& group);
/// In kilograms.
double massOf(const PhysicsTables& tables, const Fields& body, const Shape& shape);
/// `shape` is the body's own.
BodyDefinition definitionOf(const PhysicsTables& tables, const Fields& body, const Shape& shape);

/// From the "shape", "size" and "mesh" of a Body.
Shape shapeOf(const Fields& body, const std::vector<MeshAsset>& meshes);
/// The shape's own origin, in its actor's space.
Vec3 centreOf(const Fields& body, const Shape& shape);
bool isTrigger(const Fields& body);
/// Where a box of its size stands to fill it: a block is placed by its foot, a shape by its middle.
Transform middleOfBlock(const Block& block);

/// `centre` is the body's, in its actor's space.
JointDefinition jointOf(const Fields& joint, BodyId other, const Vec3& centre);

} // namespace sandtable
