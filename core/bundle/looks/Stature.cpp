#include "bundle/looks/Stature.h"

#include "bundle/Descriptors.h"
#include "bundle/looks/Appearance.h"
#include "terrain/MeshFinish.h"

namespace sandtable {

bool isSkinned(const MeshAsset& mesh) {
    return mesh.finish && !mesh.finish->skins.empty();
}

bool isSkinFor(const MeshAsset& mesh, const Skeleton& skeleton) {
    return isSkinned(mesh) &&
           std::ranges::all_of(mesh.finish->joints, [&](const std::string& joint) {
               return boneNamed(*skeleton.bones, joint) >= 0;
           });
}

const MeshAsset* skinnedMeshOf(const ActorDefinition& actor, const Skeleton& skeleton,
                               const std::vector<MeshAsset>& meshes) {
    const Fields* appearance = actor.component(appearanceComponent());
    const MeshAsset* mesh = appearance != nullptr && formOf(*appearance) == Form::Mesh
                                ? findById(meshes, appearance->get<Id>("mesh"))
                                : nullptr;
    return mesh != nullptr && isSkinFor(*mesh, skeleton) ? mesh : nullptr;
}

double statureOf(const ActorDefinition& actor, const Skeleton& skeleton,
                 const std::vector<MeshAsset>& meshes) {
    const Fields* appearance = actor.component(appearanceComponent());
    const double height =
        (appearance != nullptr ? *appearance : Fields(appearanceComponent())).get<Vec3>("size").y;
    const MeshAsset* mesh = skinnedMeshOf(actor, skeleton, meshes);
    const Box bounds =
        mesh != nullptr ? mesh->geometry->bounds() : Box{Vec3(0.0), Vec3(skeleton.height())};
    return std::max(height, 0.001) / std::max(bounds.max.y - bounds.min.y, 0.001);
}

} // namespace sandtable
