#pragma once

#include "animation/Skeleton.h"
#include "bundle/Bundle.h"

namespace sandtable {

bool isSkinned(const MeshAsset& mesh);
/// Whether it has weights, and only for joints of this skeleton.
bool isSkinFor(const MeshAsset& mesh, const Skeleton& skeleton);
/// The mesh of the actor's Appearance, if it is such a one.
const MeshAsset* skinnedMeshOf(const ActorDefinition& actor, const Skeleton& skeleton,
                               const std::vector<MeshAsset>& meshes);

/// How much larger than it is a skeleton is drawn, so as to be as tall as the actor's Appearance.
double statureOf(const ActorDefinition& actor, const Skeleton& skeleton,
                 const std::vector<MeshAsset>& meshes);

} // namespace sandtable
