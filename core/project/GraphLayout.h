#pragma once

#include "project/Project.h"

namespace sandtable {

/// A node's size on the canvas, in pixels at 100%.
inline constexpr double nodeWidth = 156.0;
inline constexpr double nodeHeight = 52.0;

/// Rows by depth, children in order with each parent centred above them, and nothing overlapping.
std::map<Id, Vec2> tidyLayout(const Graph& graph);

/// The stored layout, with a tidy place for any node that has none.
std::map<Id, Vec2> completeLayout(const Graph& graph);

} // namespace sandtable
