#pragma once

#include "base/Problem.h"
#include "nav/Markup.h"

namespace sandtable {

// Why a bake is refused. Each problem suggests a setting of the agent type that would do.

/// What can be told before any tile is baked.
std::optional<Problem> whyNotBake(const NavInput& input);

Problem tooLargeForDetour(const BakeSettings& settings, std::size_t tiles);
Problem tooDetailedForRecast(const BakeSettings& settings);
/// A tile spans `metres` of height, and can hold `voxels`.
Problem tooTallForRecast(double metres, int voxels);

/// The sizes of voxel that a fix may suggest, from coarse to fine.
inline constexpr std::array tidyVoxelSizes{4.0, 2.0, 1.0, 0.5, 0.25, 0.2, 0.125, 0.1, 0.05, 0.025};

} // namespace sandtable
