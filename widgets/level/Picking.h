#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

namespace sandtable {

/// Something of the level that is under the pointer.
struct CanvasHit {
    enum class Part : std::uint8_t {
        Body,
        Point, ///< Of a route or a waypoint graph, or a link's end.
        Line,  ///< From the point with this index.
        Wide   ///< It covers so much that a drag should move it only once it is selected.
    };

    ObjectRef object;
    Part part = Part::Body;
    Vec3 position{};
    std::size_t index = 0;
    std::optional<ActorIndex> spawned; ///< The actor of the run, for which `object` stands in.
};

/// The likeliest first: small before large, and selected before not. Nothing on a hidden or locked
/// layer counts, nor what is on another storey than that shown, or than that at `height`, unless it
/// is an actor or is selected. Each is in the project, unless it was spawned.
std::vector<CanvasHit> hitsAt(const LevelScene& scene, const Viewport& view, const QPointF& pixel,
                              std::optional<double> height = {});

/// Those on the storey shown that lie wholly inside `box` on the ground, and can be picked.
std::vector<ObjectRef> objectsWithin(const LevelScene& scene, const Box& box);

/// Where to look for an object of the level; nothing for any other.
std::optional<Vec3> placeOfObject(const LevelScene& scene, const ObjectRef& object);
/// Round their points and corners. It is for edits, so an actor is where it starts, even in a run.
Box boundsOf(const LevelScene& scene, const std::vector<ObjectRef>& objects);

} // namespace sandtable
