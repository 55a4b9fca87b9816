#pragma once

#include "animation/Clip.h"
#include "import/levels/SourceSpace.h"
#include "import/meshes/Scene.h"
#include "terrain/MeshFinish.h"

namespace sandtable {

/// The nodes of a scene that make a skeleton, in our space. Their scales are worked into their
/// places, so that a joint only shifts and turns.
class SceneRig {
public:
    /// The scene must have joints or clips, and outlive this.
    SceneRig(Draft& draft, const Scene& scene, const SourceSpace& space);

    const Bones& bones() const { return m_bones; }
    Keyframes keysOf(const SceneClip& clip) const;
    /// Where a vertex of one of a node's meshes is in the rest pose, and what moves it from there.
    std::pair<Vec3, MeshFinish::Skin> bind(const SceneNode& node, const SceneMesh& mesh,
                                           std::size_t face, std::size_t corner) const;

private:
    void chooseNodes();
    /// From each node's transform into its parent's space.
    Posture postureOf(std::vector<glm::dmat4> transforms) const;

    Draft& m_draft;
    const Scene& m_scene;
    SourceSpace m_space;
    std::map<std::size_t, int> m_boneOfNode;
    Bones m_bones;
};

} // namespace sandtable
