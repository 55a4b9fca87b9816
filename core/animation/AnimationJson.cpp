#include "animation/AnimationJson.h"

#include "base/FieldsJson.h"
#include "base/Limits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

Quat rotationAt(const Json& numbers, std::size_t first) {
    const auto part = [&](std::size_t index) {
        return numbers.asArray()[first + index].asNumber();
    };
    const Quat rotation(part(3), part(0), part(1), part(2));
    if (std::abs(glm::length(rotation) - 1) > 0.01) {
        numbers.asArray()[first].fail(
            "begins a rotation whose x, y, z and w do not have the length 1");
    }
    return rotation;
}

Vec3 positionAt(const Json& numbers, std::size_t first) {
    Vec3 position;
    for (int axis = 0; axis < 3; ++axis) {
        const Json& number = numbers.asArray()[first + axis];
        position[axis] = number.asNumber();
        if (std::abs(position[axis]) > maxCoordinate) {
            number.fail(fmt::format("is past the limit of {} m", maxCoordinate),
                        "limit.coordinate");
        }
    }
    return position;
}

template <class Key>
std::vector<Key> readTrackKeys(const Json& numbers, std::size_t frames,
                               Key (*read)(const Json&, std::size_t)) {
    const auto parts = static_cast<std::size_t>(Key::length());
    const std::size_t count = numbers.asArray().size();
    if (count != parts && count != parts * frames) {
        numbers.fail(fmt::format("should have {} numbers, once or for each of the {} frames", parts,
                                 frames));
    }
    std::vector<Key> keys(count / parts);
    for (std::size_t key = 0; key < keys.size(); ++key) {
        keys[key] = read(numbers, key * parts);
    }
    return keys;
}

Json writeRotations(const std::vector<Quat>& rotations) {
    Json::Array numbers;
    for (const Quat& turn : rotations) {
        numbers.insert(numbers.end(), {turn.x, turn.y, turn.z, turn.w});
    }
    return numbers;
}

Json writeTrack(const Track& track) {
    Json::Array positions;
    for (const Vec3& place : track.positions) {
        positions.insert(positions.end(), {place.x, place.y, place.z});
    }
    Json json = Json::object(
        {{"positions", std::move(positions)}, {"rotations", writeRotations(track.rotations)}});
    json.addAll(track.unknown);
    return json;
}

} // namespace

Bones readBones(const Json& joints) {
    if (joints.asArray().empty() || joints.asArray().size() > limits::joints) {
        joints.fail(fmt::format("should have from 1 joint to the limit of {}", limits::joints),
                    "limit.joints");
    }
    std::set<std::string> names{"", std::string(noJoint)};
    int count = 0;
    return joints.asList([&](const Json& joint) {
        if (!names.insert(joint.at("name").asString()).second) {
            joint.at("name").fail("is empty, is \"none\", or is the name of an earlier joint");
        }
        const int parent = joint.at("parent").asInt(count == 0 ? -1 : 0, count - 1);
        ++count;
        return Bone{joint.at("name").asString(),
                    parent,
                    {joint.at("position").asPosition(),
                     readTrackKeys(joint.at("rotation"), 1, rotationAt).front()},
                    joint.at("tip").asPosition(),
                    joint.membersExcept({"name", "parent", "position", "rotation", "tip"})};
    });
}

Json writeBones(const Bones& bones) {
    return Json::arrayOf(bones, [](const Bone& bone) {
        Json json = Json::object({{"name", bone.name},
                                  {"parent", bone.parent},
                                  {"position", bone.rest.position},
                                  {"rotation", writeRotations({bone.rest.rotation})},
                                  {"tip", bone.tip}});
        json.addAll(bone.unknown);
        return std::move(json).onOneLine();
    });
}

std::optional<std::string> whyTooLong(double frames, double rate, std::size_t joints) {
    if (frames * static_cast<double>(joints) > limits::clipKeys) {
        return fmt::format("has {} frames of {} joints, past the limit of {} keys", frames, joints,
                           limits::clipKeys);
    }
    if (frames - 1 > limits::clipSeconds * rate) {
        return fmt::format("lasts longer than the limit of {} s", limits::clipSeconds);
    }
    return std::nullopt;
}

Keyframes readKeyframes(const Json& object) {
    Keyframes keys{object.at("frame_rate").asNumber(), object.at("frames").asInt(1)};
    if (keys.rate <= 0) {
        object.at("frame_rate").fail("should be above 0");
    }
    if (const auto cause =
            whyTooLong(keys.frames, keys.rate, object.at("tracks").asArray().size())) {
        object.fail(*cause, "limit.clip");
    }
    keys.tracks = object.at("tracks").asList([&](const Json& track) {
        return Track{readTrackKeys(track.at("positions"), keys.frames, positionAt),
                     readTrackKeys(track.at("rotations"), keys.frames, rotationAt),
                     track.membersExcept({"positions", "rotations"})};
    });
    return keys;
}

Json::Object writeKeyframes(const Keyframes& keys) {
    return {{"frame_rate", keys.rate},
            {"frames", keys.frames},
            {"tracks", Json::arrayOf(keys.tracks, writeTrack)}};
}

Skeleton readSkeleton(const Json& json) {
    const auto bones = std::make_shared<const Bones>(readBones(json.at("joints")));
    return Skeleton::of(json.at("id").asId(), json.at("name").asString(), bones,
                        readFields(json, skeletonDescriptorFor(*bones)));
}

Json writeSkeleton(const Skeleton& skeleton) {
    Json json = Json::object({{"id", skeleton.id}, {"name", skeleton.name}});
    json.addAll(writeFields(skeleton.fields()));
    json.add("joints", writeBones(*skeleton.bones));
    return json;
}

Clip readClip(const Json& json, const std::vector<Skeleton>& skeletons) {
    Clip clip{json.at("id").asId(), json.at("name").asString(), readFields(json, clipDescriptor()),
              std::make_shared<const Keyframes>(readKeyframes(json))};
    const Skeleton* skeleton = findById(skeletons, clip.skeleton());
    if (skeleton == nullptr || skeleton->bones->size() != clip.keys->tracks.size()) {
        json.at("skeleton").fail("is not in the bundle, or does not have a joint for each track");
    }
    if (json.at("seconds").asNumber() != clip.seconds()) {
        json.at("seconds").fail(
            fmt::format("should be {}, the length of its frames after trimming", clip.seconds()));
    }
    return clip;
}

Json writeClip(const Clip& clip) {
    Json json = Json::object({{"id", clip.id}, {"name", clip.name}, {"seconds", clip.seconds()}});
    json.addAll(writeFields(clip.fields));
    json.addAll(writeKeyframes(*clip.keys));
    return json;
}

} // namespace sandtable
