#include "widgets/level/LevelPicture.h"

#include "agents/Components.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/ComponentPainter.h"
#include "widgets/level/GameplayPainter.h"
#include "widgets/level/LayerPainter.h"
#include "widgets/level/MarkupPainter.h"
#include "widgets/level/PassagePainter.h"
#include "widgets/level/SensePainter.h"

namespace sandtable {

void LevelPicture::paintGround(QPainter& painter, const Layer& painted) {
    const bool showsObjects = m_scene.isVisible({Layer::Kind::Objects});
    LayerPainter(painter, m_view, m_scene).paintStoreys(m_overlays);
    if (showsObjects) {
        m_meshes.paint(painter, m_view, m_scene);
    }
    LayerPainter(painter, m_view, m_scene).paintData(painted);
    LayerPainter(painter, m_view, m_scene).paintReferenceImages();
    if (showsObjects) {
        PassagePainter(painter, m_view, m_scene).paintBridges();
        MarkupPainter(painter, m_view, m_scene).paintAreas();
    }
    m_navMeshFits = !m_overlays.navMesh || m_navMesh.paint(painter, m_view, m_scene);
    if (showsObjects && m_overlays.waypoints) {
        MarkupPainter(painter, m_view, m_scene).paintWaypointGraphs();
    }
}

void LevelPicture::paintObjects(QPainter& painter) const {
    if (!m_scene.isVisible({Layer::Kind::Objects})) {
        return;
    }
    ActorPainter actors(painter, m_view, m_scene);
    SensePainter senses(painter, m_view, m_scene);
    if (m_overlays.sight) {
        senses.paintCones();
        senses.paintNoises();
    }
    PassagePainter(painter, m_view, m_scene).paintDoorsAndLinks();
    paintSlots(painter, m_view, m_scene);
    if (m_overlays.routes) {
        actors.paintRoutes();
        actors.paintPaths();
    }
    if (m_overlays.navMesh) {
        paintDoorways(painter, m_view, m_scene);
    }
    if (m_overlays.references && m_scene.frame() == nullptr) {
        MarkupPainter(painter, m_view, m_scene).paintMentions();
    }
    MarkupPainter(painter, m_view, m_scene).paintPins();
    actors.paintActors();
    ComponentPainter(painter, m_view, m_scene).paint(m_overlays.physics);
    paintGameplay(painter, m_view, m_scene);
    if (m_overlays.sight) {
        senses.paintAwareness();
    }
}

Legend LevelPicture::legend() const {
    const Theme& theme = Theme::current();
    const LevelDefinition& level = m_scene.level();
    const bool playing = m_scene.frame() != nullptr;
    const bool navMesh = m_overlays.navMesh;
    const auto has = [this](const TypeDescriptor& component) {
        return std::ranges::any_of(
            std::views::iota(std::size_t{0}, m_scene.actorCount()), [&](std::size_t actor) {
                return m_scene.makeUpOf(actor).component(component) != nullptr;
            });
    };
    const bool sight = m_overlays.sight && has(sightComponent());
    const bool motion = playing && m_scene.frame()->motion;
    const int islands = m_navMesh.islandCount();
    QString navMeshText = m_navMeshFits ? tr("Navmesh") : tr("Navmesh (zoom in)");
    if (m_scene.isNavMeshStale()) {
        navMeshText = tr("Navmesh (out of date)");
    }
    Legend legend;
    for (const auto& [shown, colour, text] :
         {std::tuple{navMesh, theme.navMesh, navMeshText},
          {navMesh && islands > 1, theme.islands.front(), tr("%1 islands").arg(islands)},
          {m_overlays.physics, theme.movingBody, tr("Body")},
          {m_overlays.physics, theme.stillBody, tr("Fixed or asleep")},
          {m_overlays.physics && playing, theme.contact, tr("Contact")},
          {motion, theme.velocity, tr("Velocity")},
          {motion || (m_overlays.physics && playing), theme.force, tr("Force")},
          {motion, theme.neighbour, tr("Neighbour")},
          {m_overlays.routes && !level.routes.empty(), theme.route, tr("Route")},
          {m_overlays.routes && playing, theme.path, tr("Path")},
          {sight, theme.sight, tr("Sight")},
          {sight && playing, theme.alert, tr("Enemy seen")},
          {playing && m_overlays.sight && has(hearingComponent()), theme.sound, tr("Noise")},
          {!level.links.empty(), theme.link, tr("Link")},
          {!std::ranges::all_of(level.doors, isBridge, &Record::fields), theme.door, tr("Door")},
          {!level.triggers.empty(), theme.trigger, tr("Trigger")},
          {m_overlays.waypoints && !level.waypointGraphs.empty(), theme.waypoint,
           tr("Waypoints")}}) {
        if (shown) {
            legend.emplace_back(colour, text);
        }
    }
    return legend;
}

} // namespace sandtable
