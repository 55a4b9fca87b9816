#include "widgets/level/commands/StructureCommands.h"

#include "base/Limits.h"
#include "project/edits/CoverEdits.h"
#include "project/edits/LevelEdits.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/level/commands/ResizeDialog.h"

#include <QInputDialog>
#include <QMenu>

namespace sandtable {

StructureCommands::StructureCommands(LevelView& view, QMenu& menu) : LevelCommands(view) {
    menu.addSeparator();
    add(menu,
        {"addStorey", tr("Add Storey"), tr("Add a sheet of cells above the highest."),
         icon("storey")},
        [this] { addStoreyAbove(); });
    add(menu, {"resizeLevel", tr("Resi&ze Level…"), tr("Add or take away cells at any side.")},
        [this] { resize(); });
    add(menu,
        {"generateWaypoints", tr("&Generate Waypoints…"),
         tr("Cover the navmesh shown with a waypoint graph. A selected graph is replaced."),
         iconOf(ObjectKind::WaypointGraph)},
        [this] { addWaypoints(); });
    add(menu,
        {"generateCover", tr("Generate Cover…"),
         tr("Put markers along whatever would hide one who crouches. Those already there stay."),
         iconOf(ObjectKind::Marker)},
        [this] { addCover(); });
}

void StructureCommands::addStoreyAbove() {
    session().settle();
    std::optional<ObjectRef> storey;
    session().apply(tr("Add Storey"),
                    [&](Project& project) { storey = addStorey(project, session().shownLevel()); });
    if (storey) {
        session().select(storey);
    } else {
        report(tr("A level has at most %1 storeys, and %L2 cells on them all.")
                   .arg(limits::storeys)
                   .arg(limits::levelCells));
    }
}

void StructureCommands::resize() {
    const Id level = session().shownLevel();
    ResizeDialog dialog(*session().project().levels.at(level), view().window());
    if (dialog.exec() == QDialog::Accepted && session().shownLevel() == level) {
        choices().selection.reset();
        session().apply(tr("Resize Level"), [&](Project& project) {
            resizeLevel(project, level, dialog.newSize(), dialog.offset());
        });
        view().frameAll();
    }
}

std::optional<StructureCommands::Spread> StructureCommands::askForSpread(const QString& title,
                                                                         double usualSpacing) {
    const NavMeshPointer mesh = view().scene().bakedNavMesh();
    if (!mesh || mesh->polygons().empty()) {
        report(tr("They are laid on the navmesh, and there is none. Paint some floor."));
        return std::nullopt;
    }
    bool accepted = false;
    const double spacing =
        QInputDialog::getDouble(view().window(), title, tr("Metres between points:"), usualSpacing,
                                0.25, 1000, 2, &accepted);
    return accepted ? std::optional(Spread{mesh, spacing}) : std::nullopt;
}

void StructureCommands::addCover() {
    constexpr std::size_t mostMarkers = 1000;
    const std::optional<Spread> spread = askForSpread(tr("Generate Cover"), 3);
    if (!spread) {
        return;
    }
    const double spacing = spread->spacing;
    const std::vector<CoverPoint> points = findCover(*spread->mesh, spacing, mostMarkers);
    if (points.size() > mostMarkers) {
        report(
            tr("That would make more than %L1 markers. Set them further apart.").arg(mostMarkers));
        return;
    }
    std::vector<ObjectRef> added;
    session().apply(tr("Generate Cover"), [&](Project& project) {
        added = addCoverMarkers(project, session().shownLevel(), points, spacing);
    });
    session().selectObjects(added);
    report(tr("%L1 new Cover markers. Move, turn or delete any.").arg(added.size()));
}

void StructureCommands::addWaypoints() {
    const std::optional<Spread> spread =
        askForSpread(tr("Generate Waypoints"), defaultWaypointSpacing);
    if (!spread) {
        return;
    }
    const ObjectRef selected = session().selection().value_or(ObjectRef());
    const ObjectRef target{ObjectKind::WaypointGraph,
                           selected.kind == ObjectKind::WaypointGraph ? selected.id : Id(),
                           session().shownLevel()};
    m_worker.start([this, mesh = spread->mesh, spacing = spread->spacing, target] {
        QMetaObject::invokeMethod(
            this, [this, target, waypoints = generateWaypoints(mesh, spacing)] {
                if (waypoints.points.size() > limits::waypoints) {
                    report(tr("The level needs more than the limit of %L1 waypoints.")
                               .arg(limits::waypoints));
                } else if (session().shownLevel() == target.document) {
                    ObjectRef graph = target;
                    session().apply(tr("Generate Waypoints"), [&](Project& project) {
                        graph = putWaypoints(project, target, waypoints);
                    });
                    session().select(graph);
                    report(tr("%L1 points and %L2 edges. Drag a point to move it.")
                               .arg(waypoints.points.size())
                               .arg(waypoints.edges.size()));
                }
            });
    });
}

} // namespace sandtable
