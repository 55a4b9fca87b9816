#pragma once

#include "project/Project.h"

namespace sandtable {

/// A node's usual size on the canvas, in pixels at 100%. A long text makes it taller.
inline constexpr double nodeWidth = 156.0;
inline constexpr double nodeHeight = 52.0;
/// From a node's centre down to its children's.
inline constexpr double rowPitch = 96.0;
/// From its bottom edge down to the line that the wires to its children share.
inline constexpr double railDrop = 15.0;

/// A node that is not here has the usual size.
using NodeSizes = std::map<Id, Vec2>;

/// Children lie in order below their parent, as close as they fit. States lie in a row, with their
/// transitions in lanes above it. Nothing that is shown overlaps.
std::map<Id, Vec2> tidyLayout(const Graph& graph, const NodeSizes& sizes = {});

/// The stored layout, with a tidy place for any node that has none.
std::map<Id, Vec2> completeLayout(const Graph& graph);

/// A rectangle on the canvas.
struct Area {
    Vec2 min{std::numeric_limits<double>::infinity()};
    Vec2 max{-std::numeric_limits<double>::infinity()};

    bool contains(const Vec2& point) const { return glm::clamp(point, min, max) == point; }
    bool overlaps(const Area& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y &&
               other.min.y < max.y;
    }
};

/// Around the nodes, which must all have places.
Area areaOf(const Graph& graph, const std::vector<Id>& nodes, const NodeSizes& sizes = {});

} // namespace sandtable
