#pragma once

#include "widgets/level/LevelView.h"

namespace sandtable {

/// The nearest under the pixel, by its place in the scene. If given, `counts` says who may be.
std::optional<std::size_t> actorAt(const LevelView& level, const QPointF& pixel,
                                   const std::function<bool(std::size_t)>& counts = {});

} // namespace sandtable
