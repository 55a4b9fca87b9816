#include "widgets/level/LevelPicture.h"

#include "agents/Components.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/MarkupPainter.h"
#include "widgets/level/TerrainPainter.h"

namespace sandtable {

void LevelPicture::paintGround(QPainter& painter, const std::optional<ObjectRef>& selection) {
    paintCells(painter, m_view, m_scene.level().terrain, m_scene.storey());
    m_meshes.paint(painter, m_view, m_scene);
    MarkupPainter(painter, m_view, m_scene, selection).paintAreas();
    m_navMeshFits = !m_overlays.navMesh || m_navMesh.paint(painter, m_view, m_scene);
    if (m_overlays.waypoints) {
        MarkupPainter(painter, m_view, m_scene, selection).paintWaypointGraphs();
    }
}

void LevelPicture::paintObjects(QPainter& painter,
                                const std::optional<ObjectRef>& selection) const {
    ActorPainter actors(painter, m_view, m_scene);
    if (m_overlays.sight) {
        actors.paintSightCones();
    }
    MarkupPainter(painter, m_view, m_scene, selection).paintDoorsAndLinks();
    if (m_overlays.routes) {
        actors.paintRoutes(selection);
        actors.paintPaths();
    }
    if (m_overlays.navMesh) {
        paintDoorways(painter, m_view, m_scene);
    }
    actors.paintActors(selection);
}

Legend LevelPicture::legend() const {
    const Theme& theme = Theme::current();
    const LevelDefinition& level = m_scene.level();
    const bool playing = m_scene.frame() != nullptr;
    const bool navMesh = m_overlays.navMesh;
    const bool sight =
        m_overlays.sight && std::ranges::any_of(level.actors, [](const ActorDefinition& actor) {
            return actor.component(sightComponent()) != nullptr;
        });
    const int islands = m_navMesh.islandCount();
    QString navMeshText = m_navMeshFits ? tr("Navmesh") : tr("Navmesh (zoom in)");
    if (m_scene.isNavMeshStale()) {
        navMeshText = tr("Navmesh (out of date)");
    }
    Legend legend;
    for (const auto& [shown, colour, text] :
         {std::tuple{navMesh, theme.navMesh, navMeshText},
          {navMesh && islands > 1, theme.islands.front(), tr("%1 islands").arg(islands)},
          {m_overlays.routes && !level.routes.empty(), theme.route, tr("Route")},
          {m_overlays.routes && playing, theme.path, tr("Path")},
          {sight, theme.sight, tr("Sight")},
          {sight && playing, theme.alert, tr("Enemy seen")},
          {!level.links.empty(), theme.link, tr("Link")},
          {!level.doors.empty(), theme.door, tr("Door")},
          {m_overlays.waypoints && !level.waypointGraphs.empty(), theme.waypoint,
           tr("Waypoints")}}) {
        if (shown) {
            legend.emplace_back(colour, text);
        }
    }
    return legend;
}

} // namespace sandtable
