#pragma once

#include "sim/World.h"
#include "sim/replay/RunInput.h"

namespace sandtable {

inline constexpr std::string_view recordingExtension = ".sandrun";

using SavedState = std::shared_ptr<const std::string>;

/// The version, the compiler and the processor's kind. Only one build promises the same hashes.
std::string thisBuild();

/// All that is needed to repeat a run, and to tell whether the repeat is the same.
struct Recording {
    std::shared_ptr<const Bundle> bundle; ///< As the run began.
    Id level;
    std::uint64_t seed = 0;
    std::int64_t ticks = 0;
    std::vector<RunInput> inputs;      ///< In order.
    std::vector<std::uint64_t> hashes; ///< After each tick; 0 where none was taken.
    /// By tick. They are never restored: they name the field in which a repeat differs.
    std::map<std::int64_t, SavedState> states;
    std::string build = thisBuild();
};

std::string packRecording(const Recording& recording);
/// Refuses a file that is cut short or damaged, and says which.
Result<Recording> unpackRecording(std::string_view bytes, const std::string& file);

} // namespace sandtable
