#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

class QPainter;

namespace sandtable {

/// Draws art layers, with their backdrops and the markers whose shape is a picture.
class ArtPainter {
public:
    ArtPainter(QPainter& painter, const Viewport& view, const LevelScene& scene);

    void paintLayer(const ArtSheet& layer);
    /// `style` has an art layer's fields.
    void paintTiles(const CellGrid& cells, const Fields& style);
    /// Those that are drawn with this layer, or for an empty id with none.
    void paintPictures(const Id& layer, QRgb tint = TileCache::noTint);

private:
    void paintBackdrop(const Fields& style);
    void paintTile(const TileCache::Look& look, const QRectF& cell, const QSizeF& cellPixels);

    QPainter& m_painter;
    Viewport m_view;
    const LevelScene& m_scene;
    double m_cellSize;
    std::map<Id, std::vector<const Fields*>> m_pictures; ///< Those in view, by layer.
};

} // namespace sandtable
