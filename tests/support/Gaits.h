#pragma once

#include "animation/Animator.h"
#include "animation/Retargeting.h"

namespace sandtable {

/// With its parts guessed.
inline Skeleton skeletonOf(const Bones& bones, const std::string& id = "person") {
    Skeleton skeleton = Skeleton::guessed(bones);
    skeleton.id = Id(id);
    return skeleton;
}

inline Clip clipOf(const std::string& id, Keyframes keys, bool loops = true) {
    Clip clip{Id(id), id, Fields(clipDescriptor()),
              std::make_shared<const Keyframes>(std::move(keys))};
    clip.fields["skeleton"] = Id("person");
    clip.fields["loop"] = loops;
    return clip;
}

inline Animator animatorOf(const AnimationLibrary& library, const Fields& component) {
    const std::optional<Animator> made = Animator::of(library, component);
    if (!made) {
        throw std::runtime_error("There is no skeleton.");
    }
    return *made;
}

inline Trajectory straightOn(double speed) {
    return {.places = {{{speed / 3, 0}, {speed * 2 / 3, 0}, {speed, 0}}}, .velocity = {speed, 0}};
}

/// How far the joint that moves furthest goes from one posture to the other.
inline double leapBetween(const Bones& bones, const Posture& one, const Posture& other) {
    const Posture from = placed(bones, one);
    const Posture to = placed(bones, other);
    double furthest = 0;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        furthest = std::max(furthest, glm::distance(from[bone].position, to[bone].position));
    }
    return furthest;
}

/// What became of a clip on another skeleton.
struct Retargeted {
    double worstStretch = 0; ///< Of any bone, in metres.
    int plantedFrames = 0;   ///< Counted for each foot.
    double sourceSlide = 0;  ///< Over those frames, and scaled to the target.
    double targetSlide = 0;

    /// A foot slides by as much as the stiller of its ankle and its toes. It is planted where that
    /// is less than `plantedSpeed` in the source.
    Retargeted(const Clip& clip, const Skeleton& source, const Skeleton& target,
               double plantedSpeed) {
        const Retargeting retarget(source, target);
        std::vector<Posture> own;
        for (int frame = clip.firstFrame(); frame <= clip.lastFrame(); ++frame) {
            own.push_back(clip.keys->at(frame));
        }
        const std::vector<Posture> carried = retarget(own, clip.keys->rate);
        const auto placesAt = [&](std::size_t frame) {
            return std::pair(placed(*source.bones, own[frame]),
                             placed(*target.bones, carried[frame]));
        };
        for (std::size_t frame = 0; frame + 1 < own.size(); ++frame) {
            const auto [sourceNow, targetNow] = placesAt(frame);
            const auto [sourceNext, targetNext] = placesAt(frame + 1);
            noteStretch(*target.bones, targetNow);
            for (const int side : {0, 1}) {
                const double slide = slideOf(source, side, sourceNow, sourceNext);
                if (slide * clip.keys->rate < plantedSpeed) {
                    ++plantedFrames;
                    sourceSlide += slide * retarget.scale();
                    targetSlide += slideOf(target, side, targetNow, targetNext);
                }
            }
        }
    }

private:
    static double slideOf(const Skeleton& skeleton, int side, const Posture& now,
                          const Posture& next) {
        const auto moveOf = [&](BodyPart part) {
            const int bone = skeleton.map(part, side);
            return glm::length(onGround(next[bone].position - now[bone].position));
        };
        return std::min(moveOf(BodyPart::Foot), moveOf(BodyPart::Toes));
    }

    void noteStretch(const Bones& bones, const Posture& places) {
        for (std::size_t bone = 1; bone < bones.size(); ++bone) {
            const double length =
                glm::distance(places[bone].position, places[bones[bone].parent].position);
            worstStretch =
                std::max(worstStretch, std::abs(length - glm::length(bones[bone].rest.position)));
        }
    }
};

} // namespace sandtable
