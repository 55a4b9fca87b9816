#include "project/edits/LevelEdits.h"

#include "agents/Components.h"
#include "base/Limits.h"
#include "bundle/Placeables.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/Arranging.h"
#include "project/edits/EditAccess.h"
#include "project/edits/ObjectEdits.h"
#include "project/painting/Layers.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

ObjectRef placeBridge(Project& project, const Id& level, const Vec3& position) {
    ObjectRef bridge = addObject(project, ObjectKind::Door, "Bridge", level);
    movePoint(project, bridge, 0, position);
    setField(project, bridge, doorDescriptor(), "kind", "bridge");
    setField(project, bridge, doorDescriptor(), "size", Vec3(6, 2, 3));
    for (const Record& material : resolveTable(project, ObjectKind::Material)) {
        if (!material.fields.get<bool>("blocks_movement") &&
            material.fields.get<double>("path_cost") == 1) {
            setField(project, bridge, doorDescriptor(), "deck", material.id);
        }
    }
    return bridge;
}

void shiftBackdrop(ArtLayer& layer, Cell offset) {
    Section section{Fields(artLayerDescriptor()), layer.properties};
    if (section["image"] != Value(Id())) {
        for (const auto& [id, cells] :
             {std::pair{"image_x", offset.column}, {"image_z", offset.row}}) {
            putValue(section, *section.type().field(id), std::get<double>(section[id]) + cells);
        }
        layer.properties = section.own;
    }
}

} // namespace

std::optional<std::string> whyNotResize(const Level& level, Cell size) {
    if (std::min(size.column, size.row) < 1 ||
        std::max(size.column, size.row) > limits::levelSide) {
        return fmt::format("A level has from 1 to {} cells a side.", limits::levelSide);
    }
    std::optional<std::string> cause =
        whyTooManyCells(size.column, size.row, level.storeys.size() + 1);
    if (!cause) {
        cause = whyTooManyLayers(size.column, size.row, countLayers(level));
    }
    return cause ? std::optional(fmt::format("At that size the level {}.", *cause)) : std::nullopt;
}

void resizeLevel(Project& project, const Id& level, Cell size, Cell offset) {
    if (whyNotResize(*project.levels.at(level), size)) {
        return;
    }
    if (offset != Cell()) {
        const Vec2 metres = resolveTerrain(project, level).cornerOf(offset);
        arrange(project, listPlaced(project, level), {.offset = atHeight(metres, 0)});
    }
    Level& edited = project.levels.at(level).edit();
    edited.shift = edited.shift + offset;
    for (auto& [id, layer] : edited.artLayers) {
        shiftBackdrop(layer, offset);
    }
    for (const auto& [sheet, cells] : sheetsOf(edited)) {
        *cells = cells->resized(size.column, size.row, offset);
    }
}

ObjectRef duplicateLevel(Project& project, const Id& original, const std::string& name) {
    return addCopyOf(project, &Project::levels, {ObjectKind::Level, original}, name);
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
    // Not through setField, which would take along what stands at its default elevation.
    Section section = sectionsOf(project, storey).front();
    putValue(section, *section.type().field("elevation"),
             std::min(highest + 3, CellContent::highest));
    storeSection(project, storey, section);
    return storey;
}

ObjectRef placeObject(Project& project, ObjectKind kind, const Id& level, const Vec3& position,
                      const Id& source) {
    if (kind == ObjectKind::Door && source == Id(bridgeSource)) {
        return placeBridge(project, level, position);
    }
    const TypeDescriptor& type = findLevelTableKind(kind)->list.descriptor();
    const bool hasSource = kind == ObjectKind::PlacedMesh || kind == ObjectKind::Spawner ||
                           kind == ObjectKind::Marker || kind == ObjectKind::Timer;
    const FieldDescriptor& first = type.fields.front();
    ObjectRef made{hasSource ? referredKind(first) : ObjectKind::Picture, source};
    if (hasSource && first.required && !findName(project, made)) {
        const std::vector<ObjectRef> all = listObjects(project, made.kind);
        made.id = all.empty() ? Id() : all.front().id;
    }
    const std::optional<std::string> sourceName = findName(project, made);
    ObjectRef object = addObject(
        project, kind,
        sourceName && kind != ObjectKind::Spawner && kind != ObjectKind::Timer ? *sourceName
                                                                               : type.label,
        level);
    movePoint(project, object, 0, position);
    if (kind == ObjectKind::Link) {
        movePoint(project, object, 1, glm::min(position + Vec3(2, 0, 0), maxCoordinate));
    } else if (sourceName) {
        setField(project, object, type, first.id, made.id);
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

bool hasAnythingToPlay(const Project& project) {
    return std::ranges::any_of(project.levels | std::views::values, [](const Cow<Level>& level) {
        return !level->cells.isBlank() || !level->storeys.empty() || !level->meshes->empty() ||
               !level->actors->empty();
    });
}

void addRoute(Project& project, const ObjectRef& route, const std::vector<Vec3>& points,
              const Id& walker, std::vector<RouteStop> stops) {
    stops.resize(points.size());
    const bool isSpawner = project.levels.at(route.document)->spawners->contains(walker);
    const ObjectRef actor{isSpawner ? ObjectKind::Spawner : ObjectKind::Actor, walker,
                          route.document};
    const std::optional<std::string> walkerName = findName(project, actor);
    std::string name = unusedName(project, ObjectKind::Route, route.document,
                                  walkerName ? *walkerName + " route" : "Route");
    project.levels.at(route.document).edit().routes.edit()[route.id] = {
        .name = std::move(name), .points = points, .stops = std::move(stops)};
    setField(project, actor, isSpawner ? spawnerDescriptor() : patrolComponent(), "route",
             route.id);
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
