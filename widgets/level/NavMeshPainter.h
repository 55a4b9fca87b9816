#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// Draws the navmesh of the storey shown, with each island in a colour of its own.
class NavMeshPainter {
public:
    /// Draws nothing, and returns false, if the view holds too many polygons to tell apart.
    bool paint(DebugDraw& draw, const LevelScene& scene);
    /// Of the mesh drawn last, apart from the floor under closed doors.
    int islandCount() const { return m_islandCount; }

private:
    void colourIslands(const NavMeshPointer& mesh);

    NavMeshPointer m_mesh;
    std::vector<QColor> m_colours; ///< By island.
    int m_islandCount = 0;
};

/// Marks the doorways that the bake closed.
void paintDoorways(DebugDraw& draw, const LevelScene& scene);
/// The one whose mark is under a pixel.
const ClosedDoorway* doorwayAt(const Viewport& view, const LevelScene& scene, const QPointF& pixel);

} // namespace sandtable
