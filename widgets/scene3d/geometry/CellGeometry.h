#pragma once

#include "terrain/Storey.h"
#include "widgets/scene3d/geometry/Geometry.h"

namespace sandtable {

/// The triangles of some cells that have one material.
struct CellPiece {
    Id material;
    bool isSeenThrough = false; ///< What rises above the floor, but lets sight or movement through.
    bool castsShadows = true;   ///< The lowest floor has nothing under it to darken.
    GeometryPointer geometry;
};

struct CellMeshing {
    double cellSize = 1.0;
    bool isLowest = true; ///< So nobody sees its underside.
    /// Like cells become one face, and corners are not darkened. Hairline cracks may then show
    /// where faces meet, so it is for large levels alone.
    bool merges = false;

    bool operator==(const CellMeshing&) const = default;
};

/// In the level's space. It depends on the cells of `rect` and on those that touch them.
std::vector<CellPiece> geometryOf(const Storey& storey, const CellRect& rect,
                                  const CellMeshing& meshing);

} // namespace sandtable
