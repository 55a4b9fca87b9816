#pragma once

#include "animation/AnimationLibrary.h"
#include "widgets/scene3d/shot/Puppet.h"

namespace sandtable {

/// Each puppet stays the same object while its skeleton and its mesh do, so that its triangles are
/// made and sent to the graphics card once.
class Puppets {
public:
    /// Null for a mannequin.
    const Puppet& of(const Skeleton& skeleton, const MeshAsset* mesh);
    /// Forgets those whose skeletons it does not have, or whose meshes are gone.
    void keepOnly(const AnimationLibrary& library, const std::vector<MeshAsset>& meshes);

private:
    struct Made {
        Skeleton skeleton;
        Puppet puppet;
    };

    std::map<std::pair<Id, Id>, Made> m_made; ///< By the skeleton's id and the mesh's.
};

} // namespace sandtable
