#include "project/edits/CharacterEdits.h"

#include "animation/Animator.h"
#include "animation/BasicPerson.h"
#include "bundle/MotionDescriptors.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {

namespace {

Id addBasicSkeleton(Project& project, const std::string& name) {
    for (const auto& [id, known] : project.skeletons) {
        if (*known->bones == basicBones()) {
            return id;
        }
    }
    Id skeleton = addObject(project, ObjectKind::Skeleton, name).id;
    project.skeletons.at(skeleton).edit().bones = Cow(basicBones());
    const auto addClip = [&](const std::string& title, Keyframes keys, bool loops) {
        const ObjectRef clip = addObject(project, ObjectKind::Clip, title);
        project.clips.at(clip.id).edit().keys = Cow(std::move(keys));
        setField(project, clip, clipDescriptor(), "skeleton", skeleton);
        setField(project, clip, clipDescriptor(), "loop", loops);
    };
    for (const auto& [title, stride] : {std::pair{"Idle", Stride{}},
                                        {"Turn left", {0, 120}},
                                        {"Turn right", {0, -120}},
                                        {"Stroll", {0.7}},
                                        {"Walk", {1.4}},
                                        {"Walk left", {1.4, 70}},
                                        {"Walk right", {1.4, -70}},
                                        {"Jog", {2.6}},
                                        {"Run", {4}},
                                        {"Run left", {4, 60}},
                                        {"Run right", {4, -60}}}) {
        addClip(title, strideKeys(stride), true);
    }
    addClip("Wave", waveKeys(), false);
    return skeleton;
}

} // namespace

ValueList loopsOf(const Project& project, const Id& skeleton) {
    ValueList loops;
    for (const auto& [id, clip] : project.clips) {
        const Fields fields = withDefaults(clipDescriptor(), clip->properties);
        if (fields.get<bool>("loop") && fields.get<Id>("skeleton") == skeleton) {
            loops.items.emplace_back(id);
        }
    }
    return loops;
}

ObjectRef duplicateClip(Project& project, const Id& original, const std::string& name) {
    return addCopyOf(project, &Project::clips, {ObjectKind::Clip, original}, name);
}

ObjectRef addBasicPerson(Project& project, const std::string& name) {
    const Id skeleton = addBasicSkeleton(project, name);
    ObjectRef archetype = addArchetype(project, name);
    addComponent(project, archetype, navigationComponent());
    addComponent(project, archetype, animatorComponent());
    setField(project, archetype, animatorComponent(), "skeleton", skeleton);
    setField(project, archetype, animatorComponent(), "clips", loopsOf(project, skeleton));
    return archetype;
}

} // namespace sandtable
