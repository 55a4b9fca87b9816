#include "widgets/level/LevelPicture.h"

#include "agents/Components.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/BoxTreePainter.h"
#include "widgets/level/ComponentPainter.h"
#include "widgets/level/GameplayPainter.h"
#include "widgets/level/LayerPainter.h"
#include "widgets/level/MarkupPainter.h"
#include "widgets/level/MotionPainter.h"
#include "widgets/level/NamePainter.h"
#include "widgets/level/PassagePainter.h"
#include "widgets/level/RoutePainter.h"
#include "widgets/level/SensePainter.h"
#include "widgets/level/draw/FlatDraw.h"

namespace sandtable {

void LevelPicture::paintGround(QPainter& painter, const Layer& painted) {
    const bool showsObjects = m_scene.isVisible({Layer::Kind::Objects});
    LayerPainter(painter, m_view, m_scene).paintStoreys(m_overlays);
    if (showsObjects) {
        m_meshes.paint(painter, m_view, m_scene);
    }
    LayerPainter(painter, m_view, m_scene).paintData(painted);
    LayerPainter(painter, m_view, m_scene).paintReferenceImages();
    FlatDraw draw(painter, m_view, m_scene);
    paintOnFloor(draw);
}

void LevelPicture::paintObjects(QPainter& painter) const {
    if (m_scene.isVisible({Layer::Kind::Objects})) {
        FlatDraw draw(painter, m_view, m_scene);
        const ActorsInView actors(draw, m_scene);
        paintUnderActors(draw);
        ActorPainter(painter, m_view, m_scene).paintActors(actors);
        paintOverActors(draw, actors);
    }
}

void LevelPicture::paintOverlays(DebugDraw& draw) {
    paintOnFloor(draw);
    if (!m_scene.isVisible({Layer::Kind::Objects})) {
        return;
    }
    const ActorsInView actors(draw, m_scene);
    paintUnderActors(draw);
    for (const auto& [index, look, depth] : actors.all()) {
        if (!look->isSolid()) {
            const Vec3 place = look->placeAt(m_scene.whereaboutsOf(index)).position;
            paintEmblem(draw.painter(), draw.toScreen(place), look->form,
                        m_scene.isActorSelected(index) ? Theme::current().accent : look->colour);
        }
    }
    paintOverActors(draw, actors);
}

void LevelPicture::paintOnFloor(DebugDraw& draw) {
    const bool showsObjects = m_scene.isVisible({Layer::Kind::Objects});
    if (showsObjects) {
        PassagePainter(draw, m_scene).paintBridges();
        MarkupPainter(draw, m_scene).paintAreas();
    }
    m_navMeshFits = !m_overlays.navMesh || m_navMesh.paint(draw, m_scene);
    if (showsObjects && m_overlays.waypoints) {
        MarkupPainter(draw, m_scene).paintWaypointGraphs();
    }
}

void LevelPicture::paintUnderActors(DebugDraw& draw) const {
    if (m_overlays.boxTrees) {
        paintBoxTrees(draw, m_scene);
    }
    if (m_overlays.sight) {
        SensePainter senses(draw, m_scene);
        senses.paintCones();
        senses.paintNoises();
    }
    PassagePainter(draw, m_scene).paintDoorsAndLinks();
    paintSlots(draw, m_scene);
    if (m_overlays.routes) {
        paintRoutes(draw, m_scene);
        paintPaths(draw, m_scene);
    }
    if (m_overlays.navMesh) {
        paintDoorways(draw, m_scene);
    }
    if (m_overlays.references && m_scene.frame() == nullptr) {
        MarkupPainter(draw, m_scene).paintMentions();
    }
    MarkupPainter(draw, m_scene).paintPins();
}

void LevelPicture::paintOverActors(DebugDraw& draw, const ActorsInView& actors) const {
    if (const Frame* frame = m_scene.frame()) {
        paintMotion(draw, *frame);
    }
    NamePainter(draw, m_scene).paint(actors);
    ComponentPainter(draw, m_scene).paint(m_overlays.physics);
    paintGameplay(draw, m_scene);
    if (m_overlays.sight) {
        SensePainter(draw, m_scene).paintAwareness();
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
          {m_overlays.boxTrees, theme.islands[2],
           m_scene.meshes().empty() ? tr("No mesh has a tree to show")
                                    : tr("Bounding boxes, by depth")},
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
