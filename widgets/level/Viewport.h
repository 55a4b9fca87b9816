#pragma once

#include "terrain/Terrain.h"

#include <QRectF>

namespace sandtable {

/// Maps the ground, in metres, to a widget's pixels.
struct Viewport {
    QSizeF size;
    Vec2 centre{};
    double scale = 20.0; ///< Pixels to the metre.

    QPointF toScreen(const Vec2& point) const {
        const Vec2 offset = (point - centre) * scale;
        return {(size.width() / 2) + offset.x, (size.height() / 2) + offset.y};
    }
    QPointF toScreen(const Vec3& point) const { return toScreen(onGround(point)); }
    QRectF toScreen(const CellRect& cells, double cellSize) const {
        return {toScreen(Vec2(cells.first.column, cells.first.row) * cellSize),
                toScreen(Vec2(cells.last.column + 1, cells.last.row + 1) * cellSize)};
    }
    Vec2 toGround(const QPointF& pixel) const {
        return centre +
               (Vec2(pixel.x() - (size.width() / 2), pixel.y() - (size.height() / 2)) / scale);
    }

    /// Whether anything within `margin` metres of the point is on screen.
    bool shows(const Vec2& point, double margin) const {
        const Vec2 offset = (glm::abs(point - centre) - margin) * scale;
        return offset.x <= size.width() / 2 && offset.y <= size.height() / 2;
    }

    /// What is under `pixel` stays there.
    void zoomAt(const QPointF& pixel, double factor) {
        const Vec2 anchor = toGround(pixel);
        scale = std::clamp(scale * factor, 0.01, 400.0);
        centre += anchor - toGround(pixel);
    }
};

} // namespace sandtable
