#pragma once

#include "project/Objects.h"
#include "project/painting/Painting.h"

namespace sandtable {

// With the terrain for its layer, a canvas stands here for every layer of its storey that is
// neither hidden nor locked, so that a room keeps its light and its art. Otherwise, for that layer.

/// The part of `rect` that is inside the level, of which there must be some.
Stamp captureStamp(const Project& project, const Canvas& canvas, const CellRect& rect);
/// A block of a tileset's tiles, for whichever art layer it is painted on.
Stamp stampOfTiles(const Id& tileset, const CellRect& tiles);
Stamp turnedStamp(const Stamp& stamp, const Orientation& turn);

/// Fills `shape` with the stamp, repeated, one copy having its first cell at `origin`. Each sheet
/// goes on its own layer. Art alone goes on the canvas's layer, if that is an art layer.
void paintStamp(Project& project, const Canvas& canvas, const CellPatch& shape, const Stamp& stamp,
                Cell origin);
/// The stamp's sheets, each with the layer that `paintStamp` would put it on.
std::vector<std::pair<Layer, const CellGrid*>> targetsOf(const Project& project,
                                                         const Canvas& canvas, const Stamp& stamp);

/// It takes no notice of a mirror.
void clearCells(Project& project, Canvas canvas, const CellRect& rect);

/// Replaces the project's stamp of that name, if it has one.
ObjectRef saveStamp(Project& project, const std::string& name, Stamp stamp);

} // namespace sandtable
