#pragma once

#include "animation/Bones.h"
#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& clipDescriptor();

/// Each list has an entry for every frame, or just one if that never changes.
struct Track {
    std::vector<Vec3> positions;
    std::vector<Quat> rotations;
    Json::Object unknown;

    bool operator==(const Track&) const = default;
};

/// Postures at even intervals.
struct Keyframes {
    double rate = 30.0; ///< Frames a second.
    int frames = 1;
    std::vector<Track> tracks; ///< One for each bone.

    /// Adds a frame, rounded as files hold it. Start from no frames, and end with `tidy`.
    void append(const Posture& posture);
    /// Keeps one entry of each list that never changes.
    void tidy();
    /// `frame` may lie between two.
    Posture at(double frame) const;

    bool operator==(const Keyframes&) const = default;
};

struct Clip {
    Id id;
    std::string name;
    Fields fields;
    std::shared_ptr<const Keyframes> keys;

    const Id& skeleton() const { return fields.get<Id>("skeleton"); }
    bool loops() const { return fields.get<bool>("loop"); }
    // What is left after trimming. There is always a frame.
    int firstFrame() const {
        return std::clamp(fields.get<std::int32_t>("trim_start"), 0, keys->frames - 1);
    }
    int lastFrame() const {
        return std::max(keys->frames - 1 - fields.get<std::int32_t>("trim_end"), firstFrame());
    }
    double seconds() const { return (lastFrame() - firstFrame()) / keys->rate; }

    bool operator==(const Clip& other) const {
        return id == other.id && name == other.name && keys == other.keys &&
               fields.hasValuesOf(other.fields);
    }
};

/// To the millionths that files hold.
Transform roundedForFile(const Transform& transform);

} // namespace sandtable
