#include "animation/Animator.h"
#include "base/Text.h"
#include "bundle/Descriptors.h"
#include "bundle/looks/Appearance.h"
#include "bundle/looks/Stature.h"
#include "project/compile/Resolve.h"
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

void checkParts(const Project& project, const Skeleton& skeleton, Problems& problems) {
    const std::vector<int>& bones = skeleton.map.bones;
    const auto labelOf = [](std::size_t place) {
        return skeletonDescriptor().fields[place + 1].label;
    };
    for (std::size_t place = 1; place < JointMap::size; ++place) {
        const bool beginsLimb = std::ranges::any_of(std::array{0, 1}, [&](int side) {
            return place == JointMap::placeOf(BodyPart::Collar, side) ||
                   place == JointMap::placeOf(BodyPart::UpperLeg, side);
        });
        const int above = bones[place - 1];
        const int own = bones[place];
        if (place > JointMap::single && !beginsLimb && std::min(above, own) >= 0 &&
            (above == own || !isBoneBelow(*skeleton.bones, own, above))) {
            problems.push_back(problemWith(
                project, {ObjectKind::Skeleton, skeleton.id}, Severity::Warning, "skeleton.parts",
                fmt::format("has \"{}\" as its {}, which does not hang from its {}",
                            (*skeleton.bones)[own].name, lowerCase(labelOf(place)),
                            lowerCase(labelOf(place - 1))),
                "Choose another joint, or reset the field to its guess."));
        }
    }
}

/// The rest of a sentence, and what to do. Empty if nothing is wrong.
std::pair<std::string, std::string> troubleWithAnimator(const ActorDefinition* actor,
                                                        const Bundle& bundle) {
    const Fields* animator = actor != nullptr ? actor->component(animatorComponent()) : nullptr;
    const Skeleton* skeleton =
        animator != nullptr ? findById(bundle.animation->skeletons(), animator->get<Id>("skeleton"))
                            : nullptr;
    if (skeleton == nullptr) {
        return {};
    }
    const Fields* appearance = actor->component(appearanceComponent());
    if (appearance != nullptr && formOf(*appearance) != Form::Character &&
        skinnedMeshOf(*actor, *skeleton, bundle.meshes) == nullptr) {
        return {
            fmt::format("has an Appearance that the skeleton \"{}\" cannot move", skeleton->name),
            "Make it a character, or choose the skeleton that came with its mesh. That can play "
            "the clips of any other."};
    }
    if (idsIn((*animator)["clips"]).empty()) {
        return {"has an Animator with no clips to choose among, so it keeps its rest pose",
                "Add some to its Clips."};
    }
    return {};
}

} // namespace

void checkAnimation(const Project& project, const Bundle& bundle, Problems& problems) {
    for (const Skeleton& skeleton : bundle.animation->skeletons()) {
        checkParts(project, skeleton, problems);
    }
    for (const Clip& clip : bundle.animation->clips()) {
        checkClip(project, *bundle.animation, clip, problems);
    }
    const auto check = [&](const ActorDefinition& actor, const ObjectRef& object,
                           const ActorDefinition* archetype) {
        const auto trouble = troubleWithAnimator(&actor, bundle);
        if (!trouble.first.empty() && trouble != troubleWithAnimator(archetype, bundle)) {
            problems.push_back(problemWith(project, object, Severity::Warning, "animator.still",
                                           trouble.first, trouble.second));
        }
    };
    for (const ActorDefinition& archetype : bundle.archetypes) {
        check(archetype, {ObjectKind::Archetype, archetype.id}, nullptr);
    }
    for (const auto& [levelId, level] : project.levels) {
        for (const auto& [id, actor] : *level->actors) {
            if (actor.overrides.contains(animatorComponent().id) ||
                (!project.skeletons.empty() &&
                 actor.overrides.contains(appearanceComponent().id))) {
                const ObjectRef object{ObjectKind::Actor, id, levelId};
                check(resolveActor(project, object), object,
                      findById(bundle.archetypes, actor.archetype));
            }
        }
    }
}

} // namespace sandtable
