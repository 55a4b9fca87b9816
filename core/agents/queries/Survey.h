#pragma once

#include "base/ActorStore.h"
#include "base/Math.h"

#include <optional>

namespace sandtable {

/// A point or an actor that a query considers.
struct Candidate {
    Vec3 point{};
    Vec3 forward{}; ///< Of an actor, a marker or a slot. Zero for a mere point.
    std::optional<ActorIndex> actor;
    bool passes = true;
    double score = 0.0; ///< From 0 to 1, if it passes.
};

/// All that one run of a query found.
struct Survey {
    Vec3 askedFrom{};
    std::vector<Candidate> candidates; ///< As they were generated.
    std::optional<std::size_t> chosen;
    bool usedProbe = false; ///< In a preview: whether any place was not known.
};

} // namespace sandtable
