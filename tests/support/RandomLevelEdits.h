#pragma once

#include "project/compile/Resolve.h"
#include "project/edits/Arranging.h"
#include "project/edits/LayerEdits.h"
#include "project/edits/LevelClipboard.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/edits/PointEdits.h"
#include "project/painting/CellSelection.h"
#include "project/painting/Slopes.h"
#include "project/painting/Stamps.h"
#include "tests/support/Testing.h"

namespace sandtable {

/// In or a little outside a small level.
inline Cell randomCell() {
    return {pick(-3, 28), pick(-3, 28)};
}

inline Orientation randomOrientation() {
    return {pick(0, 2) == 0, pick(0, 2) == 0, pick(0, 2) == 0};
}

inline Id randomStorey(const Project& project, const Id& level) {
    std::vector<ObjectRef> storeys = listObjects(project, ObjectKind::Storey, level);
    storeys.emplace_back();
    return anyOf(storeys).id;
}

inline Ink randomInk(const Layer& layer) {
    if (layer.kind == Layer::Kind::Terrain) {
        return {static_cast<Ink::Kind>(pick(1, 5)),
                {Id(anyOf(std::array{"wall", "floor"}))},
                pick(-4, 9) / 4.0};
    }
    const std::vector<Value> values{0.25, 2, true, "restricted", "a b*."};
    return {.content = layer.kind == Layer::Kind::Data
                           ? dataCell(anyOf(values))
                           : tileCell({Id("tiles"), {pick(0, 3), 1}, randomOrientation()})};
}

inline void paintRandomly(Project& project, const Id& level) {
    const Id storey = randomStorey(project, level);
    std::vector<Layer> layers = layersOf(project, level, storey);
    std::erase_if(layers, [](const Layer& layer) { return !layer.holdsCells(); });
    const Canvas canvas{level,
                        {storey, pick(0, 2) == 0 ? Layer() : anyOf(layers)},
                        static_cast<Mirror>(pick(0, 5))};
    const Cell from = randomCell();
    const Cell to = randomCell();
    const CellRect rect = CellRect::spanning(from, to);
    const CellGrid cells = cellsOf(*project.levels.at(level), canvas.sheet);
    const CellPatch shape =
        anyOf(std::array{strokeShape(from, to, pick(1, 4)), rectangleShape(rect, pick(0, 3)),
                         ellipseShape(rect, pick(0, 3)), floodShape(cells, cells, from)});
    const int kind = pick(0, 10);
    if (kind == 0) {
        paintRoom(project, canvas, rect, Id("wall"));
    } else if (kind == 1) {
        paintSlope(project, canvas, planSlope(project, canvas, {from, to, pick(0, 2) == 0}),
                   static_cast<SlopeForm>(pick(0, 2)), Id("floor"));
    } else if ((kind == 2 || kind == 3) && !cells.clipped(rect).isEmpty()) {
        CellSelection selection(project, canvas, rect);
        selection.move(project, canvas, {pick(-4, 5), pick(-4, 5)}, kind == 2);
        selection.turn(project, canvas, randomOrientation());
    } else if (kind == 4 && !cells.clipped(rect).isEmpty()) {
        const Stamp stamp =
            readStampClipping(writeStampClipping(captureStamp(project, canvas, rect))).value();
        paintStamp(project, canvas, shape, turnedStamp(stamp, randomOrientation()), from);
        saveStamp(project, "Stamp", stamp);
    } else {
        paint(project, canvas, shape, kind == 5 ? Ink() : randomInk(canvas.sheet.layer));
    }
}

inline void changeLayersRandomly(Project& project, const Id& level) {
    const Id storey = randomStorey(project, level);
    const Layer layer = anyOf(layersOf(project, level, storey));
    const int kind = pick(0, 8);
    if (kind == 0) {
        addStorey(project, level);
    } else if (kind == 1) {
        (pick(0, 2) == 0 ? setLayerHidden : setLayerLocked)(project, level, layer, pick(0, 2) == 0);
    } else if (kind == 2) {
        addTileset(project, addAsset(project, "tiles.png", "bytes"), {16, 16});
    } else if (kind == 3) {
        addReferenceImage(project, level, addAsset(project, "plan.png", "other bytes"), {30, 20});
    } else if (kind == 4) {
        resizeLevel(project, level, {pick(1, 30), pick(1, 30)}, {pick(-3, 4), pick(-3, 4)});
    } else if (layer.kind == Layer::Kind::Art) {
        raiseArtLayer(project, {ObjectKind::ArtLayer, layer.id, level}, pick(-2, 3));
    } else {
        addArtLayer(project, level, storey, "Art");
    }
}

inline void placeRandomly(Project& project, const Id& level) {
    using enum ObjectKind;
    const Vec3 place(pick(0, 20), 0, pick(0, 20));
    const int kind = pick(0, 6);
    if (kind == 0) {
        putWaypoints(project, {WaypointGraph, {}, level}, {{{2, 0, 2}, place}, {{0, 1}}, {{1, 0}}});
    } else if (kind == 1) {
        addRoute(project, {Route, Id::random(), level}, {place, {3, 0, 3}}, {}, {{2.0, 90.0}});
    } else if (kind == 2 && !project.archetypes.empty()) {
        placeActor(project, {Actor, Id::random(), level}, anyOf(listObjects(project, Archetype)).id,
                   place, 0);
    } else {
        placeObject(
            project,
            anyOf(std::array{Area, Door, Link, PlacedMesh, Trigger, Spawner, Timer, Marker}), level,
            place);
    }
}

inline void arrangeRandomly(Project& project, const std::vector<ObjectRef>& placed) {
    std::vector objects{anyOf(placed), anyOf(placed)};
    const ObjectRef first = objects.front();
    const std::vector<Vec3>* points = findPoints(project, first);
    const PointRef point{first, static_cast<std::size_t>(pick(
                                    0, points != nullptr ? static_cast<int>(points->size()) : 1))};
    const std::optional<Block> block = findBlock(project, first);
    if (points != nullptr && pick(0, 2) == 0) {
        objects.push_back(point.object());
    }
    const int kind = pick(0, 6);
    if (kind == 0) {
        pasteObjects(project, first.document,
                     readLevelClipping(writeLevelClipping(clipObjects(project, objects))).value());
    } else if (kind == 1) {
        removeObjects(project, {objects.back()});
    } else if (kind == 2 && block) {
        setBlock(project, first,
                 withHandleAt(*block, {1, pick(-1, 2)}, {pick(0, 20), 7}, pick(0, 2) == 0));
    } else if (kind == 2 && first.kind == ObjectKind::Route) {
        insertRoutePoint(project, point, {5, 0, 5});
    } else if (kind == 2 && first.kind == ObjectKind::WaypointGraph) {
        toggleEdge(project, point, addWaypoint(project, first, {5, 0, 5}).value_or(point).index,
                   pick(0, 2) == 0);
    } else if (kind == 3 && objects[1].kind == ObjectKind::Actor) {
        setField(project, first, placementDescriptor(), "parent", objects[1].id);
    } else {
        arrange(project, objects,
                {{12, 12},
                 pick(0, 2) == 0,
                 pick(0, 2) == 0,
                 pick(0, 24) * 15.0,
                 {pick(-2, 3), 0, 0.5}});
    }
}

/// Any edit that the level's tools and commands can make.
inline void editLevelRandomly(Project& project, const Id& level) {
    const std::vector<ObjectRef> placed = listPlaced(project, level);
    const int kind = pick(0, 5);
    if (kind == 0) {
        changeLayersRandomly(project, level);
    } else if (kind == 1) {
        placeRandomly(project, level);
    } else if (kind == 2 && !placed.empty()) {
        arrangeRandomly(project, placed);
    } else {
        paintRandomly(project, level);
    }
}

} // namespace sandtable
