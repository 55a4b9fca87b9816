#pragma once

#include "project/Project.h"

namespace sandtable {

/// A row of the layer list: something that can be hidden and locked.
struct Layer {
    enum class Kind : std::uint8_t { Terrain, Data, Art, Objects, Reference };

    Kind kind = Kind::Terrain;
    Id id; ///< Of a data layer, an art layer or a reference image.

    /// As a level lists it among its hidden or locked layers.
    Id key() const;
    bool holdsCells() const { return kind != Kind::Objects && kind != Kind::Reference; }
    auto operator<=>(const Layer&) const = default;
};

/// One layer's cells on one storey.
struct SheetRef {
    Id storey; ///< Empty for the ground.
    Layer layer;

    auto operator<=>(const SheetRef&) const = default;
};

/// From the top down.
std::vector<Layer> layersOf(const Project& project, const Id& level, const Id& storey);
std::vector<Id> artLayersUpwards(const Level& level, const Id& storey);
/// The ground for one whose storey is gone.
Id storeyOf(const Level& level, const ArtLayer& layer);
/// Nothing if the project does not declare it.
std::optional<ValueType> typeOfDataLayer(const Project& project, const Id& layer);

/// Neither hidden nor locked.
bool isEditable(const Level& level, const Layer& layer);

/// Blank for a data layer that nothing is painted on.
CellGrid cellsOf(const Level& level, const SheetRef& sheet);
/// A data layer is stored only while something is painted on it, and only if there is room.
void storeCells(Level& level, const SheetRef& sheet, CellGrid cells);
/// All that the level stores. An art layer's is under the ground, whatever its storey.
std::map<SheetRef, CellGrid*> sheetsOf(Level& level);
/// Of data and art.
std::size_t countLayers(const Level& level);

} // namespace sandtable
