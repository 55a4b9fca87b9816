#include "widgets/level/CellPainting.h"

#include <QPainter>

namespace sandtable {

CellRect cellsInView(const Viewport& view, double cellSize) {
    const auto cellAt = [&](const QPointF& pixel) {
        const Vec2 place = glm::clamp(glm::floor(view.toGround(pixel) / cellSize), -1e6, 1e6);
        return Cell{static_cast<int>(place.x), static_cast<int>(place.y)};
    };
    return {cellAt({0, 0}), cellAt({view.size.width(), view.size.height()})};
}

Viewport viewFrom(Viewport view, Cell corner, double cellSize) {
    view.centre -= Vec2(corner.column, corner.row) * cellSize;
    return view;
}

void paintCellColours(QPainter& painter, const Viewport& view, double cellSize,
                      const CellGrid& cells, std::span<const QRgb> colours) {
    const CellRect shown = cells.clipped(cellsInView(view, cellSize));
    if (shown.isEmpty()) {
        return;
    }
    // A pixel of the picture for each cell, or for each of the screen's if those are fewer.
    const double pixels =
        std::min(view.scale * cellSize * painter.device()->devicePixelRatioF(), 1.0);
    QImage image(static_cast<int>(std::ceil(shown.width() * pixels)),
                 static_cast<int>(std::ceil(shown.height() * pixels)),
                 QImage::Format_ARGB32_Premultiplied);
    std::vector<int> columns(image.width());
    for (int x = 0; x < image.width(); ++x) {
        columns[x] = shown.first.column + (x * shown.width() / image.width());
    }
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        const int row = shown.first.row + (y * shown.height() / image.height());
        for (std::size_t x = 0; x < columns.size();) {
            const int start = columns[x];
            const std::span<const CellGrid::Paint> paints = cells.paintsFrom({start, row});
            for (; x < columns.size() && columns[x] - start < std::ssize(paints); ++x) {
                line[x] = colours[paints[columns[x] - start]];
            }
        }
    }
    painter.drawImage(view.toScreen(shown, cellSize), image);
}

void paintCellTexts(QPainter& painter, const Viewport& view, double cellSize, const CellGrid& cells,
                    const std::function<QString(CellGrid::Paint)>& textOf) {
    const double side = view.scale * cellSize;
    if (side < 16) {
        return;
    }
    painter.save();
    QFont small = painter.font();
    small.setPixelSize(side < 26 ? 8 : 10);
    painter.setFont(small);
    painter.setPen(Qt::white);
    cells.forEachRun(cellsInView(view, cellSize), [&](const CellRect& run, CellGrid::Paint paint) {
        const QString text = paint != 0 ? textOf(paint) : QString();
        const QRectF area = view.toScreen(run, cellSize);
        if (const int width = painter.fontMetrics().horizontalAdvance(text); width >= side) {
            // A long text in every cell would hide the level.
            if (run.first.row % 3 == 0 && width < area.width()) {
                painter.drawText(area, Qt::AlignCenter, text);
            }
            return;
        }
        for (Cell cell = run.first; !text.isEmpty() && cell.column <= run.last.column;
             ++cell.column) {
            painter.drawText(view.toScreen({cell, cell}, cellSize), Qt::AlignCenter, text);
        }
    });
    painter.restore();
}

} // namespace sandtable
