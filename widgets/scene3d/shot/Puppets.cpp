#include "widgets/scene3d/shot/Puppets.h"

namespace sandtable {

const Puppet& Puppets::of(const Skeleton& skeleton, const MeshAsset* mesh) {
    const std::pair key(skeleton.id, mesh != nullptr ? mesh->id : Id());
    const auto known = m_made.find(key);
    return (known != m_made.end()
                ? known
                : m_made.emplace(key, Made{skeleton, Puppet(skeleton, mesh)}).first)
        ->second.puppet;
}

void Puppets::keepOnly(const AnimationLibrary& library, const std::vector<MeshAsset>& meshes) {
    std::erase_if(m_made, [&](const auto& entry) {
        const MeshAsset& own = entry.second.puppet.mesh();
        const MeshAsset* mesh = entry.second.puppet.isMannequin() ? &own : findById(meshes, own.id);
        return std::ranges::count(library.skeletons(), entry.second.skeleton) == 0 ||
               mesh == nullptr ||
               std::tie(mesh->geometry, mesh->finish, mesh->materials) !=
                   std::tie(own.geometry, own.finish, own.materials);
    });
}

} // namespace sandtable
