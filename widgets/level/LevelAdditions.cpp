#include "widgets/level/LevelAdditions.h"

#include "base/Limits.h"
#include "project/edits/LevelEdits.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/level/MarkupPicking.h"

#include <QInputDialog>
#include <QMenu>

namespace sandtable {

LevelAdditions::LevelAdditions(Session& session, LevelView& view, QMenu& menu)
    : QObject(&view), m_session(session), m_view(view) {
    const auto adding = [this](const char* name, const QString& text, ObjectKind kind) {
        const QString help = toQt(findLevelTableKind(kind)->list.descriptor().help);
        return m_actions.emplace_back(
            makeAction(this, {name, text, help, iconOf(kind)}, [this, kind] { addInView(kind); }));
    };
    m_actions << makeAction(this,
                            {"addStorey", tr("Add Store&y"),
                             tr("Add a sheet of cells above the highest."),
                             iconOf(ObjectKind::Storey)},
                            [this] { addStoreyAbove(); });
    adding("addArea", tr("Add Area"), ObjectKind::Area);
    adding("addDoor", tr("Add &Door"), ObjectKind::Door);
    adding("addLink", tr("Add &Link"), ObjectKind::Link);
    m_addMesh = adding("addMesh", tr("Add &Mesh"), ObjectKind::PlacedMesh);
    m_actions << makeAction(
        this,
        {"generateWaypoints", tr("Generate &Waypoints…"),
         tr("Cover the navmesh shown with a waypoint graph. A selected graph is replaced."),
         iconOf(ObjectKind::WaypointGraph)},
        [this] { generate(); });
    menu.addActions(m_actions);
    connect(&view, &LevelView::sceneChanged, this, &LevelAdditions::refresh);
    connect(&session, &Session::lockChanged, this, &LevelAdditions::refresh);
}

void LevelAdditions::refresh() {
    for (QAction* action : m_actions) {
        action->setEnabled(!m_session.isLocked() && !m_session.shownLevel().empty() &&
                           (action != m_addMesh || !m_session.project().meshes.empty()));
    }
}

void LevelAdditions::addStoreyAbove() {
    std::optional<ObjectRef> storey;
    m_session.apply(tr("Add Storey"),
                    [&](Project& project) { storey = addStorey(project, m_session.shownLevel()); });
    if (storey) {
        m_session.select(storey);
    } else {
        Q_EMIT reported(tr("A level has at most %1 storeys, and %L2 cells on them all.")
                            .arg(limits::storeys)
                            .arg(limits::levelCells));
    }
}

void LevelAdditions::addInView(ObjectKind kind) {
    const LevelScene& scene = m_view.scene();
    const Terrain& terrain = scene.level().terrain;
    Vec3 place = atHeight(m_view.viewport().centre, scene.floorAt(m_view.viewport().centre));
    if (const NavMeshPointer mesh = scene.navMesh()) {
        place = mesh->nearestPoint(place).value_or(MeshPoint{0, place}).point;
    }
    Vec2 middle = terrain.cornerOf(terrain.cellAt(onGround(place))) + (terrain.cellSize() / 2);
    // Not on top of what was added before.
    const auto isTaken = [&](const ObjectRef& object) {
        const std::optional<Vec3> other = findLevelTableKind(object.kind) != nullptr
                                              ? placeOfObject(scene, object)
                                              : std::nullopt;
        return other && onGround(*other) == middle;
    };
    for (const std::vector<ObjectRef> objects = listAllObjects(m_session.project());
         std::ranges::any_of(objects, isTaken);) {
        middle.y += terrain.cellSize();
    }
    ObjectRef added;
    m_session.apply(tr("Add %1").arg(toQt(findLevelTableKind(kind)->list.descriptor().label)),
                    [&](Project& project) {
                        added = placeObject(project, kind, m_session.shownLevel(),
                                            atHeight(middle, roundTo(scene.floorAt(middle), 1000)));
                    });
    m_session.select(added);
    Q_EMIT placed();
    Q_EMIT reported(tr("Drag it into place, and set it up in the Inspector."));
}

void LevelAdditions::generate() {
    const NavMeshPointer mesh = m_view.scene().bakedNavMesh();
    if (!mesh || mesh->polygons().empty()) {
        Q_EMIT reported(
            tr("Waypoints are laid on the navmesh, and there is none. Paint some floor."));
        return;
    }
    bool accepted = false;
    const double spacing = QInputDialog::getDouble(
        m_view.window(), tr("Generate Waypoints"), tr("Metres between points:"),
        defaultWaypointSpacing, 0.25, 1000, 2, &accepted);
    if (!accepted) {
        return;
    }
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    const ObjectRef target{ObjectKind::WaypointGraph,
                           selected.kind == ObjectKind::WaypointGraph ? selected.id : Id(),
                           m_session.shownLevel()};
    m_worker.start([this, mesh, spacing, target] {
        QMetaObject::invokeMethod(
            this, [this, target, waypoints = generateWaypoints(mesh, spacing)] {
                if (waypoints.points.size() > limits::waypoints) {
                    Q_EMIT reported(tr("The level needs more than the limit of %L1 waypoints.")
                                        .arg(limits::waypoints));
                } else if (m_session.shownLevel() == target.document) {
                    ObjectRef graph = target;
                    m_session.apply(tr("Generate Waypoints"), [&](Project& project) {
                        graph = putWaypoints(project, target, waypoints);
                    });
                    m_session.select(graph);
                    Q_EMIT reported(tr("%L1 points and %L2 edges. Drag a point to move it.")
                                        .arg(waypoints.points.size())
                                        .arg(waypoints.edges.size()));
                }
            });
    });
}

} // namespace sandtable
