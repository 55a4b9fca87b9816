#include "widgets/level/TerrainPainter.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace sandtable {
namespace {

/// Below this many pixels a cell, edges and grid lines are only noise.
constexpr double detailedCellPixels = 6.0;

class StoreyPainter {
public:
    StoreyPainter(QPainter& painter, const Viewport& view, const Storey& storey,
                  const CellRect& cells, double cellSize)
        : m_painter(painter), m_view(view), m_storey(storey), m_cells(cells), m_cellSize(cellSize) {
        // Higher floor is lighter.
        m_colours.reserve(storey.shapes().size());
        for (const CellShape& shape : storey.shapes()) {
            const double lift =
                shape.material.exists ? shape.floorAt(Vec2(0.5)) - storey.elevation() : 0.0;
            m_colours.push_back(
                QColor(shape.material.colour)
                    .lighter(100 + static_cast<int>(std::clamp(18 * lift, -45.0, 70.0)))
                    .rgb());
        }
        m_colours.front() = 0;
    }

    void paintColours() {
        const int stride = std::max(1, static_cast<int>(1 / (m_view.scale * m_cellSize)));
        QImage image(((m_cells.last.column - m_cells.first.column) / stride) + 1,
                     ((m_cells.last.row - m_cells.first.row) / stride) + 1,
                     QImage::Format_ARGB32_Premultiplied);
        for (int y = 0; y < image.height(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
            for (int x = 0; x < image.width(); ++x) {
                line[x] = m_colours[m_storey.cells().paintAt(
                    {m_cells.first.column + (x * stride), m_cells.first.row + (y * stride)})];
            }
        }
        m_painter.drawImage(m_view.toScreen(m_cells, m_cellSize), image);
    }

    /// With `isRaised`, its edge against nothing is a drop.
    void paintRelief(bool isRaised) {
        m_nothing = isRaised ? m_storey.elevation() - 3 : m_storey.elevation();
        for (Cell cell = m_cells.first; cell.row <= m_cells.last.row; ++cell.row) {
            for (cell.column = m_cells.first.column; cell.column <= m_cells.last.column;
                 ++cell.column) {
                if (m_storey.shapeAt(cell).material.exists) {
                    paintCell(cell, m_view.toScreen({cell, cell}, m_cellSize));
                }
            }
        }
    }

private:
    double topAt(Cell cell, const Vec2& within) const {
        const CellShape& shape = m_storey.shapeAt(cell);
        return shape.material.exists ? shape.floorAt(within) + shape.material.height : m_nothing;
    }

    /// Lit from the top left: a bright rim on those sides, and a dark one and a shadow on the
    /// others.
    void paintCell(Cell cell, const QRectF& area) {
        const CellShape& shape = m_storey.shapeAt(cell);
        const auto dropTo = [&](int across, int down) {
            const Vec2 half = Vec2(across, down) / 2.0;
            const double drop = topAt(cell, 0.5 + half) -
                                topAt({cell.column + across, cell.row + down}, 0.5 - half);
            return drop > 0.01 ? drop : 0.0;
        };
        const QColor colour(m_colours[m_storey.cells().paintAt(cell)]);
        const QColor shadow(0, 0, 0,
                            shape.material.blocksSight || shape.material.height == 0 ? 70 : 25);
        const double rim = std::max(1.0, area.width() / 14);
        const auto reachOf = [&](double drop) { return area.width() * std::min(drop, 3.0) / 12; };
        if (shape.material.height > 0) {
            m_painter.fillRect(area, colour);
        }
        if (dropTo(0, -1) > 0) {
            m_painter.fillRect(QRectF(area.topLeft(), QSizeF(area.width(), rim)),
                               colour.lighter(128));
        }
        if (dropTo(-1, 0) > 0) {
            m_painter.fillRect(QRectF(area.topLeft(), QSizeF(rim, area.height())),
                               colour.lighter(116));
        }
        const double right = reachOf(dropTo(1, 0));
        const double below = reachOf(dropTo(0, 1));
        if (right > 0) {
            m_painter.fillRect(area.adjusted(area.width() - rim, 0, 0, 0), colour.darker(135));
            m_painter.fillRect(QRectF(area.topRight(), QSizeF(right, area.height())), shadow);
        }
        if (below > 0) {
            m_painter.fillRect(area.adjusted(0, area.height() - rim, 0, 0), colour.darker(155));
            m_painter.fillRect(QRectF(area.bottomLeft(), QSizeF(area.width(), below)), shadow);
        }
        if (right > 0 && below > 0 && dropTo(1, 1) > 0) {
            m_painter.fillRect(QRectF(area.bottomRight(), QSizeF(right, below)), shadow);
        }
        if (shape.isRamp()) {
            paintChevron(area, glm::normalize(shape.climb), colour.lighter(165));
        }
    }

    void paintChevron(const QRectF& area, const Vec2& uphill, const QColor& colour) {
        const QPointF ahead = QPointF(uphill.x, uphill.y) * (area.width() / 9);
        const QPointF aside = QPointF(ahead.y(), ahead.x()) * 2;
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(colour, 1.2));
        m_painter.drawPolyline(QPolygonF{area.center() - ahead - aside, area.center() + ahead,
                                         area.center() - ahead + aside});
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

    QPainter& m_painter;
    const Viewport& m_view;
    const Storey& m_storey;
    CellRect m_cells;
    double m_cellSize;
    std::vector<QRgb> m_colours; ///< By paint.
    double m_nothing = 0.0;
};

void paintGridLines(QPainter& painter, const Viewport& view, const CellRect& cells, double size) {
    const QRectF area = view.toScreen(cells, size);
    painter.setPen(QPen(withAlpha(Theme::dark().muted, 26), 0));
    for (int column = cells.first.column; column <= cells.last.column; ++column) {
        const double x = view.toScreen(Vec2(column * size, 0)).x();
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
    for (int row = cells.first.row; row <= cells.last.row; ++row) {
        const double y = view.toScreen(Vec2(0, row * size)).y();
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
    }
}

} // namespace

std::optional<CellRect> cellsInView(const Viewport& view, const Terrain& terrain) {
    const CellRect cells = terrain.cells().clipped(
        {terrain.cellAt(view.toGround({0, 0})),
         terrain.cellAt(view.toGround({view.size.width(), view.size.height()}))});
    return cells.first.column > cells.last.column || cells.first.row > cells.last.row
               ? std::nullopt
               : std::optional(cells);
}

void paintCells(QPainter& painter, const Viewport& view, const Terrain& terrain,
                const Storey& shown) {
    const std::optional<CellRect> cells = cellsInView(view, terrain);
    if (!cells) {
        return;
    }
    std::vector<const Storey*> upwards(terrain.storeys().size());
    std::ranges::transform(terrain.storeys(), upwards.begin(),
                           [](const Storey& storey) { return &storey; });
    std::ranges::stable_sort(upwards, {}, &Storey::elevation);
    const QRectF area = view.toScreen(*cells, terrain.cellSize());
    const bool isDetailed = view.scale * terrain.cellSize() >= detailedCellPixels;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(area, Theme::current().panel);
    for (const Storey* storey : upwards) {
        if (storey == &shown && storey != upwards.front()) {
            painter.fillRect(area, withAlpha(Theme::dark().canvas, 140));
        }
        StoreyPainter sheet(painter, view, *storey, *cells, terrain.cellSize());
        sheet.paintColours();
        if (isDetailed && storey == &shown) {
            paintGridLines(painter, view, *cells, terrain.cellSize());
        }
        if (isDetailed) {
            sheet.paintRelief(storey != upwards.front());
        }
        if (storey == &shown) {
            painter.setOpacity(0.4);
        }
    }
    painter.restore();
}

} // namespace sandtable
