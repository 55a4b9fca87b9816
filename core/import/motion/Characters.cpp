#include "import/motion/Characters.h"

#include "animation/AnimationJson.h"
#include "base/Limits.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool endsAsItBegan(const Keyframes& keys) {
    constexpr double leeway = 0.02; // In radians.
    return keys.frames > 2 && std::ranges::all_of(keys.tracks, [](const Track& track) {
               return glm::length(turnVectorOf(track.rotations.back() *
                                               glm::conjugate(track.rotations.front()))) < leeway;
           });
}

/// For a loop that runs on the spot, how fast its lowest joint usually goes backwards. Otherwise 0.
double speedOnTheSpot(const Bones& bones, const Keyframes& keys) {
    const Skeleton skeleton = Skeleton::guessed(bones);
    const double little = skeleton.height() / 10;
    Posture last = placed(bones, keys.at(0));
    const Vec3 start = last[skeleton.hips()].position;
    std::vector<double> speeds;
    for (int frame = 1; frame < keys.frames; ++frame) {
        Posture places = placed(bones, keys.at(frame));
        // A root on the floor is no foot.
        std::size_t lowest = skeleton.hips();
        for (std::size_t bone = lowest; bone < bones.size(); ++bone) {
            lowest = places[bone].position.y < places[lowest].position.y ? bone : lowest;
        }
        speeds.push_back(glm::dot(last[lowest].position - places[lowest].position,
                                  directionOf(skeleton.facing)) *
                         keys.rate);
        last = std::move(places);
    }
    std::ranges::sort(speeds);
    // Not the median, since a run has frames with no foot down.
    const double speed = speeds[speeds.size() * 2 / 3];
    const bool staysPut = glm::distance(last[skeleton.hips()].position, start) < little;
    return staysPut && speed > little && speed < 100 ? roundTo(speed, 100) : 0.0;
}

} // namespace

void tidyBones(Bones& bones, const SourcePlace& place) {
    std::set<std::string> names{std::string(noJoint)};
    for (Bone& bone : bones) {
        bone.name = claimName(bone.name.empty() ? "Joint" : bone.name, names);
        requireNearOrigin(bone.rest.position, "A joint", place);
        requireNearOrigin(bone.tip, "A joint", place);
        bone.rest = roundedForFile(bone.rest);
        bone.tip = roundedForFile({bone.tip}).position;
    }
}

double guessUnit(double height) {
    for (const double unit : {1.0, 0.01, 0.0254, 0.001, 0.1}) {
        if (height * unit > 1.3 && height * unit < 2.1) {
            return unit;
        }
    }
    return height > 0 ? roundTo(1.7 / height, 10'000) : 1.0;
}

void requireRoomForClip(double frames, double rate, std::size_t joints, const SourcePlace& place) {
    if (const std::optional<std::string> cause = whyTooLong(frames, rate, joints)) {
        place.refuse("limit.clip", fmt::format("The clip {}.", *cause));
    }
}

void requireRoomForJoints(std::size_t joints, const SourcePlace& place) {
    if (joints > limits::joints) {
        place.refuse(
            "limit.joints",
            fmt::format("The skeleton has more joints than the limit of {}.", limits::joints));
    }
}

Id addSkeleton(Draft& draft, const std::string& name, const Bones& bones, double leeway) {
    const auto areAlike = [leeway](const Bone& one, const Bone& other) {
        return std::tie(one.name, one.parent, one.rest.rotation) ==
                   std::tie(other.name, other.parent, other.rest.rotation) &&
               glm::distance(one.rest.position, other.rest.position) <= leeway;
    };
    const SourceKey key{draft.file()};
    if (!draft.history().ids.contains({ObjectKind::Skeleton, key})) {
        for (const auto& [id, skeleton] : draft.project().skeletons) {
            if (std::ranges::equal(*skeleton->bones, bones, areAlike)) {
                return id;
            }
        }
    }
    Id id = draft.addDocument(ObjectKind::Skeleton, key, name).id;
    draft.made().skeletons.at(id).edit().bones = Cow(bones);
    return id;
}

Id addClip(Draft& draft, const std::string& key, const std::string& name, const Id& skeleton,
           const Bones& bones, Keyframes keys, int trimStart) {
    keys.tidy();
    for (const Track& track : keys.tracks) {
        for (const Vec3& position : track.positions) {
            requireNearOrigin(position, "A joint", draft.place());
        }
        if (!std::ranges::all_of(track.rotations, [](const Quat& turn) {
                return std::abs(glm::length(turn) - 1) < 0.01;
            })) {
            draft.place().refuse(
                "import.clip",
                fmt::format("The clip \"{}\" has a rotation that is not a number.", name));
        }
    }
    Id id = draft.addDocument(ObjectKind::Clip, {draft.file(), key}, name).id;
    ClipDocument& clip = draft.made().clips.at(id).edit();
    const bool loops = endsAsItBegan(keys);
    clip.properties = draft.fit(clipDescriptor(),
                                {{"skeleton", skeleton},
                                 {"trim_start", trimStart},
                                 {"loop", loops},
                                 {"speed", loops ? speedOnTheSpot(bones, keys) : 0.0}},
                                draft.place());
    clip.keys = Cow(std::move(keys));
    return id;
}

} // namespace sandtable
