#include "animation/Animator.h"
#include "bundle/Descriptors.h"
#include "bundle/looks/Appearance.h"
#include "bundle/looks/Stature.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void checkClip(const Project& project, const AnimationLibrary& library, const Clip& clip,
               Problems& problems) {
    const ObjectRef object{ObjectKind::Clip, clip.id};
    if (const Skeleton* named = findById(library.skeletons(), clip.skeleton());
        named != nullptr && library.skeletonOf(clip) == nullptr) {
        problems.push_back(problemWith(
            project, object, Severity::Error, "clip.joints",
            fmt::format("moves {} joints, but the skeleton \"{}\" has {}", clip.keys->tracks.size(),
                        named->name, named->bones->size()),
            "Choose the skeleton that it was recorded on. An Animator can play it on any other."));
    }
    if (clip.keys->frames > 1 && clip.seconds() == 0) {
        problems.push_back(problemWith(project, object, Severity::Warning, "clip.trimmed",
                                       "is trimmed to a single frame", "Trim less."));
    }
}

} // namespace

void checkAnimation(const Project& project, const Bundle& bundle, Problems& problems) {
    for (const Clip& clip : bundle.animation->clips()) {
        checkClip(project, *bundle.animation, clip, problems);
    }
    for (const ActorDefinition& archetype : bundle.archetypes) {
        const Fields* animator = archetype.component(animatorComponent());
        const Fields* appearance = archetype.component(appearanceComponent());
        const Skeleton* skeleton = animator != nullptr ? findById(bundle.animation->skeletons(),
                                                                  animator->get<Id>("skeleton"))
                                                       : nullptr;
        if (skeleton != nullptr && appearance != nullptr &&
            formOf(*appearance) != Form::Character &&
            skinnedMeshOf(archetype, *skeleton, bundle.meshes) == nullptr) {
            problems.push_back(problemWith(
                project, {ObjectKind::Archetype, archetype.id}, Severity::Warning,
                "animator.unskinned",
                fmt::format("has an Appearance that the skeleton \"{}\" cannot move",
                            skeleton->name),
                "Make it a character, or a mesh that was imported with that skeleton."));
        }
    }
}

} // namespace sandtable
