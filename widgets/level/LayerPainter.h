#pragma once

#include "project/painting/Painting.h"
#include "widgets/level/LevelScene.h"
#include "widgets/level/Overlays.h"
#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// Draws a level's cells, layer on layer: terrain, art, data and pictures to trace.
class LayerPainter {
public:
    LayerPainter(QPainter& painter, const Viewport& view, const LevelScene& scene);
    LayerPainter(const LayerPainter&) = delete;
    LayerPainter& operator=(const LayerPainter&) = delete;
    ~LayerPainter();

    /// The storeys below the one shown are ghosted, and those above it are a faint veil.
    void paintStoreys(const Overlays& overlays);
    /// Of the storey shown. The layer being painted is stronger, and has its values written in.
    void paintData(const Layer& painted);
    void paintReferenceImages();
    /// Cells that are not in the level yet, with their first at `corner`.
    void paintLoose(const Layer& layer, const CellGrid& cells, Cell corner);

private:
    void paintHeights();

    QPainter& m_painter;
    const Viewport& m_view;
    const LevelScene& m_scene;
    double m_cellSize;
};

/// How a data layer shows a cell.
QColor tintOf(const Project& project, const Id& layer, const CellContent& cell);

} // namespace sandtable
