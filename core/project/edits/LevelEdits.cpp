#include "project/edits/LevelEdits.h"

#include "agents/Components.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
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

void resizeLevel(Level& level, int width, int height) {
    if (whyTooManyCells(width, height, level.storeys.size() + 1)) {
        return;
    }
    level.cells = level.cells.resized(width, height);
    for (auto& [id, storey] : level.storeys) {
        storey.cells = storey.cells.resized(width, height);
    }
}

std::optional<ObjectRef> addStorey(Project& project, const Id& level) {
    const Terrain terrain = resolveTerrain(project, level);
    if (whyTooManyCells(terrain.cells().width(), terrain.cells().height(),
                        terrain.storeys().size() + 1)) {
        return std::nullopt;
    }
    const double highest =
        std::ranges::max_element(terrain.storeys(), {}, &Storey::elevation)->elevation();
    ObjectRef storey = addObject(project, ObjectKind::Storey, "Storey", level);
    setField(project, storey, storeyDescriptor(), "elevation",
             std::min(highest + 3, CellContent::highest));
    return storey;
}

ObjectRef placeObject(Project& project, ObjectKind kind, const Id& level, const Vec3& position) {
    const TypeDescriptor& type = findLevelTableKind(kind)->list.descriptor();
    ObjectRef object = addObject(project, kind, type.label, level);
    movePoint(project, object, 0, position);
    if (kind == ObjectKind::Link) {
        movePoint(project, object, 1, glm::min(position + Vec3(2, 0, 0), maxCoordinate));
    } else if (kind == ObjectKind::PlacedMesh && !project.meshes.empty()) {
        setField(project, object, type, "mesh", project.meshes.begin()->first);
    } else if (const std::vector<Record> materials = resolveTable(project, ObjectKind::Material);
               kind == ObjectKind::Area && !materials.empty()) {
        const auto dearness = [](const Record& material) {
            return material.fields.get<bool>("blocks_movement")
                       ? 0.0
                       : material.fields.get<double>("path_cost");
        };
        setField(project, object, type, "material",
                 std::ranges::max_element(materials, {}, dearness)->id);
    }
    return object;
}

ObjectRef putWaypoints(Project& project, ObjectRef graph, Waypoints waypoints) {
    if (!findName(project, graph)) {
        graph = addObject(project, ObjectKind::WaypointGraph, "Waypoints", graph.document);
    }
    project.levels.at(graph.document).edit().waypointGraphs.edit().at(graph.id).waypoints =
        std::move(waypoints);
    return graph;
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

void movePoint(Project& project, const ObjectRef& object, std::size_t point, const Vec3& position) {
    if (object.kind == ObjectKind::Route) {
        project.levels.at(object.document).edit().routes.edit().at(object.id).points.at(point) =
            position;
    } else if (object.kind == ObjectKind::WaypointGraph) {
        project.levels.at(object.document)
            .edit()
            .waypointGraphs.edit()
            .at(object.id)
            .waypoints.points.at(point) = position;
    } else if (object.kind == ObjectKind::Link) {
        setField(project, object, linkDescriptor(), point == 0 ? "from" : "to", position);
    } else {
        setField(project, object, sectionsOf(project, object).front().type(), "position", position);
    }
}

} // namespace sandtable
