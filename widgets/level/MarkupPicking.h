#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

namespace sandtable {

/// The point of an object that a press takes hold of.
struct MarkupGrip {
    ObjectRef object;
    std::size_t point = 0; ///< As `movePoint` counts.
    Vec3 position{};
    /// Whether it covers so much that a drag should move it only once it is selected.
    bool isWide = false;
};

/// The link's end, door, waypoint, area or mesh under a pixel, in that order. What is on another
/// storey counts only if it is `selected`.
std::optional<MarkupGrip> pickMarkup(const LevelScene& scene, const Viewport& view,
                                     const QPointF& pixel, const ObjectRef& selected);

/// Where to look for an object of the level; nothing for any other.
std::optional<Vec3> placeOfObject(const LevelScene& scene, const ObjectRef& object);

} // namespace sandtable
