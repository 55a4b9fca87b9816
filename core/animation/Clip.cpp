#include "animation/Clip.h"

#include "base/CommonFields.h"
#include "base/Limits.h"

namespace sandtable {

namespace {

FieldDescriptor trimField(const std::string& end) {
    FieldDescriptor field =
        wholeField("trim_" + end, "Trim " + end, "How much to leave out at its " + end + ".", 0, 0,
                   limits::clipKeys);
    field.unit = "frames";
    return field;
}

} // namespace

const TypeDescriptor& clipDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "clip",
        .label = "Clip",
        .help = "A recorded movement, for an Animator to choose or a Play Clip node to ask for.",
        .fields = {
            referenceField("skeleton", "Recorded on",
                           "The skeleton whose joints it moves. An Animator plays it on any other.",
                           "skeleton"),
            trimField("start"), trimField("end"),
            boolField("loop", "Loop",
                      "Its last frame leads back into its first. Any difference between the two is "
                      "spread over the whole clip.",
                      false),
            numberField("speed", "Added speed",
                        "For a clip that runs on the spot: how fast it would go.", 0, "m/s", 100)}};
    return descriptor;
}

Transform roundedForFile(const Transform& transform) {
    const auto rounded = [](double number) { return roundTo(number, 1e6); };
    const Vec3& place = transform.position;
    const Quat turn = transform.rotation * (transform.rotation.w < 0 ? -1.0 : 1.0);
    return {{rounded(place.x), rounded(place.y), rounded(place.z)},
            {rounded(turn.w), rounded(turn.x), rounded(turn.y), rounded(turn.z)}};
}

void Keyframes::append(const Posture& posture) {
    tracks.resize(posture.size());
    for (std::size_t bone = 0; bone < posture.size(); ++bone) {
        const Transform key = roundedForFile(posture[bone]);
        tracks[bone].positions.push_back(key.position);
        tracks[bone].rotations.push_back(key.rotation);
    }
    ++frames;
}

void Keyframes::tidy() {
    const auto shorten = [](auto& keys) {
        if (std::ranges::all_of(
                keys, [&](const auto& key) { return glm::length(key + -keys.front()) < 3e-6; })) {
            keys.resize(1);
            keys.shrink_to_fit();
        }
    };
    for (Track& track : tracks) {
        shorten(track.positions);
        shorten(track.rotations);
    }
}

Posture Keyframes::at(double frame) const {
    frame = std::clamp(frame, 0.0, frames - 1.0);
    const auto before = static_cast<std::size_t>(frame);
    Posture posture;
    posture.reserve(tracks.size());
    for (const Track& track : tracks) {
        const auto keyAt = [&](std::size_t index) {
            return Transform{
                track.positions[std::min(index, track.positions.size() - 1)],
                glm::normalize(track.rotations[std::min(index, track.rotations.size() - 1)])};
        };
        posture.push_back(blended(keyAt(before), keyAt(before + 1), frame - std::floor(frame)));
    }
    return posture;
}

} // namespace sandtable
