#pragma once

#include "animation/Clip.h"
#include "animation/Skeleton.h"

namespace sandtable {

// The same in a project and in a bundle.

Bones readBones(const Json& joints);
Json writeBones(const Bones& bones);
/// The "frame_rate", "frames" and "tracks" of `object`.
Keyframes readKeyframes(const Json& object);
Json::Object writeKeyframes(const Keyframes& keys);
/// The rest of a sentence about a clip that is past a limit.
std::optional<std::string> whyTooLong(double frames, double rate, std::size_t joints);

// The entries of a bundle.

Skeleton readSkeleton(const Json& json);
Json writeSkeleton(const Skeleton& skeleton);
Clip readClip(const Json& json, const std::vector<Skeleton>& skeletons);
Json writeClip(const Clip& clip);

} // namespace sandtable
