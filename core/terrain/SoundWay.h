#pragma once

#include "terrain/Terrain.h"

namespace sandtable {

/// Whether something besides the terrain, such as a door, stops sound between two points.
using SoundScreen = std::function<bool(const Vec3& from, const Vec3& to)>;

/// The length of the way that a sound takes between two points in the air: straight, or else
/// bending at the middles of cells, at a listener's height over any storey. Nothing if it is longer
/// than `most`, which also bounds the work.
std::optional<double> soundWay(const Terrain& terrain, const Vec3& from, const Vec3& to,
                               double most, const SoundScreen& isScreened = {});

} // namespace sandtable
