#include "widgets/scene3d/shot/Puppet.h"

#include "terrain/MeshFinish.h"
#include "widgets/scene3d/geometry/Mannequin.h"

namespace sandtable {

Puppet::Puppet(const Skeleton& skeleton, const MeshAsset* mesh)
    : m_bones(skeleton.bones), m_isMannequin(mesh == nullptr),
      m_mesh(mesh != nullptr ? *mesh : mannequinOf(skeleton)) {
    const Posture rest = placed(*m_bones, restOf(*m_bones));
    for (const std::string& joint : m_mesh.finish->joints) {
        const int bone = boneNamed(*m_bones, joint);
        m_joints.emplace_back(bone, rest.at(bone).toOwn(Transform()));
    }
}

void Puppet::pose(const Posture& posture, std::vector<JointRows>& joints) const {
    const Posture places = placed(*m_bones, posture);
    for (const auto& [bone, undoing] : m_joints) {
        const Transform moved = places[bone].toLevel(undoing);
        const glm::dmat3 axes = glm::mat3_cast(moved.rotation);
        joints.emplace_back(
            glm::transpose(glm::dmat4x3(axes[0], axes[1], axes[2], moved.position)));
    }
}

} // namespace sandtable
