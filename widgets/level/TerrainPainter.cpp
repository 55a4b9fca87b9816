#include "widgets/level/TerrainPainter.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace sandtable {
namespace {

/// Below this many pixels a cell, edges and grid lines are only noise.
constexpr double detailedCellPixels = 6.0;

void paintCellColours(QPainter& painter, const Viewport& view, const Terrain& terrain,
                      const CellRect& cells) {
    const int stride = std::max(1, static_cast<int>(1 / (view.scale * terrain.cellSize())));
    QImage image(((cells.last.column - cells.first.column) / stride) + 1,
                 ((cells.last.row - cells.first.row) / stride) + 1, QImage::Format_RGB32);
    const QRgb nothing = Theme::current().panel.rgb();
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const Cell cell{cells.first.column + (x * stride), cells.first.row + (y * stride)};
            line[x] = terrain.cells().paintAt(cell) != 0
                          ? 0xff000000U | terrain.materialAt(cell).colour
                          : nothing;
        }
    }
    painter.drawImage(view.toScreen(cells, terrain.cellSize()), image);
}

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

/// Lit from the top left: a bright rim on those sides, and a dark one and a shadow on the others.
void paintWall(QPainter& painter, const Terrain& terrain, Cell cell, const QRectF& area) {
    const Material& wall = terrain.materialAt(cell);
    const auto standsOver = [&](int across, int down) {
        return terrain.materialAt({cell.column + across, cell.row + down}).height < wall.height;
    };
    const QColor colour(wall.colour);
    const QColor shadow(0, 0, 0, wall.blocksSight ? 70 : 25);
    const double rim = std::max(1.0, area.width() / 14);
    const double reach = area.width() * std::min(wall.height, 3.0) / 12;
    painter.fillRect(area, colour);
    if (standsOver(0, -1)) {
        painter.fillRect(QRectF(area.topLeft(), QSizeF(area.width(), rim)), colour.lighter(128));
    }
    if (standsOver(-1, 0)) {
        painter.fillRect(QRectF(area.topLeft(), QSizeF(rim, area.height())), colour.lighter(116));
    }
    if (standsOver(1, 0)) {
        painter.fillRect(area.adjusted(area.width() - rim, 0, 0, 0), colour.darker(135));
        painter.fillRect(QRectF(area.topRight(), QSizeF(reach, area.height())), shadow);
    }
    if (standsOver(0, 1)) {
        painter.fillRect(area.adjusted(0, area.height() - rim, 0, 0), colour.darker(155));
        painter.fillRect(QRectF(area.bottomLeft(), QSizeF(area.width(), reach)), shadow);
    }
    if (standsOver(1, 0) && standsOver(0, 1) && standsOver(1, 1)) {
        painter.fillRect(QRectF(area.bottomRight(), QSizeF(reach, reach)), shadow);
    }
}

} // namespace

void paintTerrain(QPainter& painter, const Viewport& view, const Terrain& terrain) {
    const CellRect cells = terrain.cells().clipped(
        {terrain.cellAt(view.toGround({0, 0})),
         terrain.cellAt(view.toGround({view.size.width(), view.size.height()}))});
    if (cells.first.column > cells.last.column || cells.first.row > cells.last.row) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintCellColours(painter, view, terrain, cells);
    if (view.scale * terrain.cellSize() < detailedCellPixels) {
        return;
    }
    paintGridLines(painter, view, cells, terrain.cellSize());
    for (Cell cell = cells.first; cell.row <= cells.last.row; ++cell.row) {
        for (cell.column = cells.first.column; cell.column <= cells.last.column; ++cell.column) {
            if (terrain.materialAt(cell).height > 0) {
                paintWall(painter, terrain, cell, view.toScreen({cell, cell}, terrain.cellSize()));
            }
        }
    }
}

bool paintNavMesh(QPainter& painter, const Viewport& view, const NavMeshData& mesh) {
    constexpr std::size_t mostPolygons = 8000;
    const double tileSize = mesh.settings.tileSize();
    std::vector<const NavTile*> tiles;
    std::size_t polygons = 0;
    for (const auto& tile : mesh.tiles) {
        if (view.shows((Vec2(tile->column, tile->row) + 0.5) * tileSize, tileSize / 2)) {
            tiles.push_back(tile.get());
            polygons += tile->polygons.size();
        }
    }
    if (polygons > mostPolygons) {
        return false;
    }
    const QColor colour = Theme::current().navMesh;
    // Antialiased fills would show a seam along every shared edge.
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, 20));
    QList<QLineF> outline;
    QList<QLineF> inner;
    for (const NavTile* tile : tiles) {
        for (const NavPolygon& polygon : tile->polygons) {
            std::array<QPointF, NavPolygon::maxCorners> corners;
            for (int corner = 0; corner < polygon.corners; ++corner) {
                corners[corner] =
                    view.toScreen(mesh.positionOf(*tile, tile->vertices[polygon.vertices[corner]]));
            }
            painter.drawConvexPolygon(corners.data(), polygon.corners);
            for (int edge = 0; edge < polygon.corners; ++edge) {
                (polygon.neighbours[edge] == NavPolygon::wall ? outline : inner)
                    << QLineF(corners[edge], corners[(edge + 1) % polygon.corners]);
            }
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withAlpha(colour, 18), 0));
    painter.drawLines(inner);
    painter.setPen(QPen(withAlpha(colour, 140), 0));
    painter.drawLines(outline);
    return true;
}

} // namespace sandtable
