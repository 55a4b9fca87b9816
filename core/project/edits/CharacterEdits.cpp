#include "project/edits/CharacterEdits.h"

#include "animation/Animator.h"
#include "animation/BasicPerson.h"
#include "bundle/MotionDescriptors.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {

ObjectRef addBasicPerson(Project& project, const std::string& name) {
    const Id skeleton = addObject(project, ObjectKind::Skeleton, name).id;
    project.skeletons.at(skeleton).edit().bones = Cow(basicBones());
    const auto addClip = [&](const std::string& title, Keyframes keys, bool loops) {
        const ObjectRef clip = addObject(project, ObjectKind::Clip, title);
        project.clips.at(clip.id).edit().keys = Cow(std::move(keys));
        setField(project, clip, clipDescriptor(), "skeleton", skeleton);
        setField(project, clip, clipDescriptor(), "loop", loops);
        return clip.id;
    };
    ValueList matched;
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
        matched.items.emplace_back(addClip(title, strideKeys(stride), true));
    }
    addClip("Wave", waveKeys(), false);

    const ObjectRef archetype = addArchetype(project, name);
    addComponent(project, archetype, navigationComponent());
    addComponent(project, archetype, animatorComponent());
    setField(project, archetype, animatorComponent(), "skeleton", skeleton);
    setField(project, archetype, animatorComponent(), "clips", matched);
    return archetype;
}

} // namespace sandtable
