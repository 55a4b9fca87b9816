#pragma once

#include "animation/Clip.h"
#include "import/draft/Draft.h"
#include "import/levels/SourceSpace.h"

namespace sandtable {

// What the importers of motion share.

/// Numbers those that are empty, reserved or alike, and rounds their rests as files hold them.
void tidyBones(Bones& bones, const SourcePlace& place);
/// Metres to a unit, for a body that is so many units tall: a usual unit if one fits.
double guessUnit(double height);
void requireRoomForClip(double frames, double rate, std::size_t joints, const SourcePlace& place);
void requireRoomForJoints(std::size_t joints, const SourcePlace& place);

/// One that the project already has is used again, so that the clips of one actor share theirs.
/// Its joints may be out by `leeway`, in metres.
Id addSkeleton(Draft& draft, const std::string& name, const Bones& bones, double leeway = 0.0);
/// `key` tells it from the file's others. It loops if it ends as it began.
Id addClip(Draft& draft, const std::string& key, const std::string& name, const Id& skeleton,
           const Bones& bones, Keyframes keys, int trimStart = 0);

} // namespace sandtable
