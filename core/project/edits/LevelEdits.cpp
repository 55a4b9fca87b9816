#include "project/edits/LevelEdits.h"

#include "agents/Components.h"
#include "project/Sections.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {

void paintLine(CellGrid& cells, Cell from, Cell to, const Id& material) {
    const std::int64_t columns = std::abs(to.column - from.column);
    const std::int64_t rows = std::abs(to.row - from.row);
    Cell cell = from;
    cells.fill({cell, cell}, material);
    for (std::int64_t across = 0, down = 0; cell != to;) {
        // Steps along the axis whose next cell border the line crosses first.
        if (((2 * across) + 1) * rows < ((2 * down) + 1) * columns) {
            cell.column += to.column > from.column ? 1 : -1;
            ++across;
        } else {
            cell.row += to.row > from.row ? 1 : -1;
            ++down;
        }
        cells.fill({cell, cell}, material);
    }
}

void paintRoom(CellGrid& cells, const CellRect& rect, const Id& floor, const Id& wall) {
    cells.fill(rect, wall);
    cells.fill(
        {{rect.first.column + 1, rect.first.row + 1}, {rect.last.column - 1, rect.last.row - 1}},
        floor);
}

void placeActor(Project& project, const ObjectRef& actor, const Id& archetype, const Vec3& position,
                double facing) {
    std::string name = unusedName(project, ObjectKind::Actor, actor.document,
                                  project.archetypes.at(archetype)->name);
    project.levels.at(actor.document).edit().actors.edit()[actor.id] = {.name = std::move(name),
                                                                        .archetype = archetype};
    setField(project, actor, placementDescriptor(), "position", position);
    setField(project, actor, placementDescriptor(), "facing", facing);
}

void addRoute(Project& project, const ObjectRef& route, std::vector<Vec3> points,
              const Id& walker) {
    const ObjectRef actor{ObjectKind::Actor, walker, route.document};
    const std::optional<std::string> walkerName = findName(project, actor);
    std::string name = unusedName(project, ObjectKind::Route, route.document,
                                  walkerName ? *walkerName + " route" : "Route");
    project.levels.at(route.document).edit().routes.edit()[route.id] = {
        .name = std::move(name), .points = std::move(points)};
    setField(project, actor, patrolComponent(), "route", route.id);
}

void moveRoutePoint(Project& project, const ObjectRef& route, std::size_t point,
                    const Vec3& position) {
    project.levels.at(route.document).edit().routes.edit().at(route.id).points.at(point) = position;
}

} // namespace sandtable
