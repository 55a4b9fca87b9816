#pragma once

#include "animation/Skeleton.h"
#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

/// A skinned mesh, tied to the bones that have its joints' names.
class Puppet {
public:
    /// With no mesh, it is a mannequin.
    Puppet(const Skeleton& skeleton, const MeshAsset* mesh);

    const MeshAsset& mesh() const { return m_mesh; }
    bool isMannequin() const { return m_isMannequin; }
    /// Adds one instance's joints.
    void pose(const Posture& posture, std::vector<JointRows>& joints) const;

private:
    std::shared_ptr<const Bones> m_bones;
    bool m_isMannequin;
    MeshAsset m_mesh;
    std::vector<std::pair<int, Transform>> m_joints; ///< Each one's bone, and what undoes its rest.
};

} // namespace sandtable
