#include "widgets/level/TerrainPainter.h"

#include "widgets/common/Theme.h"
#include "widgets/level/CellPainting.h"

#include <QPainter>

namespace sandtable {
namespace {

/// By paint. Higher floor is lighter.
std::vector<QRgb> coloursOfPaints(const Storey& storey) {
    std::vector<QRgb> colours;
    colours.reserve(storey.shapes().size());
    for (const CellShape& shape : storey.shapes()) {
        const double lift =
            shape.material.exists ? shape.floorAt(Vec2(0.5)) - storey.elevation() : 0.0;
        colours.push_back(QColor(shape.material.colour)
                              .lighter(100 + static_cast<int>(std::clamp(18 * lift, -45.0, 70.0)))
                              .rgb());
    }
    colours.front() = 0;
    return colours;
}

class ReliefPainter {
public:
    ReliefPainter(QPainter& painter, const Viewport& view, const Storey& storey,
                  const CellRect& cells, double cellSize, const std::vector<QRgb>& colours)
        : m_painter(painter), m_view(view), m_storey(storey), m_cells(cells), m_cellSize(cellSize),
          m_colours(colours) {}

    void paint(bool isRaised) {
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
        // Over the shadows of the cells before it.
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
    const std::vector<QRgb>& m_colours; ///< By paint.
    double m_nothing = 0.0;
};

} // namespace

void paintGridLines(QPainter& painter, const Viewport& view, const CellRect& cells,
                    double cellSize) {
    const QRectF area = view.toScreen(cells, cellSize);
    const QColor colour = withAlpha(Theme::dark().muted, 26);
    const double pixel = 1 / painter.device()->devicePixelRatioF();
    // Qt hands each tall line to its thread pool, which takes far longer than stretching a picture.
    QImage dots(1, 2, QImage::Format_ARGB32_Premultiplied);
    dots.fill(colour);
    for (int column = cells.first.column; column <= cells.last.column; ++column) {
        const double x = view.toScreen(Vec2(column * cellSize, 0)).x();
        painter.drawImage(QRectF(x, area.top(), pixel, area.height()), dots);
    }
    for (int row = cells.first.row; row <= cells.last.row; ++row) {
        const double y = view.toScreen(Vec2(0, row * cellSize)).y();
        painter.fillRect(QRectF(area.left(), y, area.width(), pixel), colour);
    }
}

void paintStorey(QPainter& painter, const Viewport& view, const Storey& storey, double cellSize,
                 bool isRaised) {
    const std::vector<QRgb> colours = coloursOfPaints(storey);
    paintCellColours(painter, view, cellSize, storey.cells(), colours);
    if (view.scale * cellSize >= detailedCellPixels) {
        const CellRect cells = storey.cells().clipped(cellsInView(view, cellSize));
        ReliefPainter(painter, view, storey, cells, cellSize, colours).paint(isRaised);
    }
}

} // namespace sandtable
