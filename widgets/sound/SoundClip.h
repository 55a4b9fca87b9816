#pragma once

#include "base/Problem.h"

#include <vector>

namespace sandtable {

/// A decoded sound, with its channels mixed into one, since it comes from one place.
struct SoundClip {
    static constexpr int longestSeconds = 600;

    int rate = 1; ///< Samples a second.
    std::vector<float> samples;

    double seconds() const { return static_cast<double>(samples.size()) / rate; }
};

/// Whatever Qt Multimedia can read. It needs no audio device, and runs an event loop until it is
/// done. `file` is for the problem.
Result<SoundClip> decodeSound(const std::string& bytes, const std::string& file);

} // namespace sandtable
