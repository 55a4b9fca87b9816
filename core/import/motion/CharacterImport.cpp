#include "import/motion/CharacterImport.h"

#include "animation/Animator.h"
#include "bundle/Descriptors.h"
#include "import/meshes/MeshJoining.h"
#include "import/motion/Characters.h"
#include "import/sources/SourcePaths.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

ValueList addClipsOf(Draft& draft, const Scene& scene, const SceneRig& rig, const Id& skeleton) {
    const std::string title = titleOf(draft.file());
    // "Fox Walk" says more than "Walk 2".
    const bool isAnyTaken = std::ranges::any_of(draft.project().clips, [&](const auto& other) {
        const Value* own = findIn(other.second->properties.values, "skeleton");
        return std::ranges::count(scene.clips, other.second->name, &SceneClip::name) > 0 &&
               (own == nullptr || *own != Value(skeleton));
    });
    const std::string prefix = isAnyTaken ? title + " " : "";
    ValueList clips;
    std::multiset<std::string> names;
    for (const SceneClip& clip : scene.clips) {
        const std::string key = fmt::format("{}#{}", clip.name, names.count(clip.name));
        names.insert(clip.name);
        // A file of one clip is named for it, and calls it "Take 001".
        const std::string name =
            scene.clips.size() == 1 || clip.name.empty() ? title : prefix + clip.name;
        clips.items.emplace_back(
            addClip(draft, key, name, skeleton, rig.bones(), rig.keysOf(clip)));
        if (std::ranges::any_of(clip.curves, [](const SceneCurve& curve) {
                return curve.part == SceneCurve::Part::Scale &&
                       curve.between != SceneCurve::Between::Cubic &&
                       std::ranges::any_of(curve.values, [&](const glm::dvec4& scale) {
                           return glm::distance(scale, curve.values.front()) > 0.01;
                       });
            })) {
            draft.warn(draft.place(), "import.look",
                       "Where a joint grows or shrinks, its skin does not.");
        }
    }
    return clips;
}

} // namespace

double unitOfCharacter(const Scene& scene) {
    Box joints;
    for (const SceneNode& node : scene.nodes) {
        joints.include(Vec3(node.toWorld[3]));
    }
    const double height = (joints.max - joints.min)[scene.isZUp ? 2 : 1] * scene.metresPerUnit;
    return scene.metresPerUnit * (height > 20 ? 0.01 : 1.0);
}

void importCharacter(Draft& draft, const Scene& scene, const SourceSpace& space) {
    const SceneRig rig(draft, scene, space);
    const std::string title = titleOf(draft.file());
    const Id skeleton = addSkeleton(draft, title, rig.bones());
    const ValueList clips = addClipsOf(draft, scene, rig, skeleton);
    std::vector<const SceneNode*> nodes;
    for (const SceneNode& node : scene.nodes) {
        if (std::ranges::any_of(node.meshes, [&](std::size_t mesh) {
                return !scene.meshes[mesh].triangles.empty();
            })) {
            nodes.push_back(&node);
        }
    }
    if (nodes.empty()) {
        return;
    }
    const Id mesh = draft.addDocument(ObjectKind::Mesh, {draft.file()}, title).id;
    MeshDocument document = meshOf(draft, scene, nodes, space, &rig);
    document.name = draft.made().meshes.at(mesh)->name;
    const Vec3 span = document.geometry->bounds().max - document.geometry->bounds().min;
    draft.made().meshes.at(mesh) = Cow(std::move(document));

    const Vec3 size = glm::max(roundedForFile({span}).position, 0.02);
    const Id archetype = draft.addDocument(ObjectKind::Archetype, {draft.file()}, title).id;
    draft.made().archetypes.at(archetype).edit().components = {
        {appearanceComponent().id,
         draft.fit(appearanceComponent(), {{"shape", "mesh"}, {"mesh", mesh}, {"size", size}},
                   draft.place())},
        {animatorComponent().id,
         draft.fit(animatorComponent(), {{"skeleton", skeleton}, {"clips", clips}},
                   draft.place())}};
}

} // namespace sandtable
