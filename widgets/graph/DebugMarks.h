#pragma once

#include "sim/debug/Coverage.h"
#include "widgets/graph/GraphScene.h"

namespace sandtable {

// What the debugger draws over a graph, in scene coordinates.

void paintBreakpoints(QPainter& painter, const GraphScene& scene, const Id& graph,
                      const std::vector<Breakpoint>& all);
/// `counts` are by node. Those that never ran stand out.
void paintCoverage(QPainter& painter, const GraphScene& scene,
                   const std::map<Id, std::uint64_t>& counts);

} // namespace sandtable
