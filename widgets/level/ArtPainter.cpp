#include "widgets/level/ArtPainter.h"

#include "widgets/level/CellPainting.h"
#include "widgets/level/TerrainPainter.h"

#include <QPainter>
#include <QtMath>

namespace sandtable {
namespace {

QRgb tintOfLayer(const Fields& style) {
    return colourValue(style.get<std::string>("tint"));
}

/// Empty if tiles are stretched over their cells.
QSizeF cellPixelsOf(const Fields& style) {
    const double width = style.get<double>("cell_width");
    const double height = style.get<double>("cell_height");
    return {width > 0 ? width : height, height > 0 ? height : width};
}

/// How many cells from its own a tile may be seen.
int reachOf(const TileCache::Look& look, const QSizeF& cellPixels) {
    constexpr double furthest = 64;
    const int pixels =
        std::max(look.image.width(), look.image.height()) + look.offset.manhattanLength();
    return cellPixels.isEmpty()
               ? 0
               : qCeil(std::min(pixels / std::min(cellPixels.width(), cellPixels.height()),
                                furthest));
}

QRect cropOf(const Fields& marker, const QSize& picture) {
    const QPoint corner(marker.get<std::int32_t>("crop_x"), marker.get<std::int32_t>("crop_y"));
    const QSize size(marker.get<std::int32_t>("crop_width"),
                     marker.get<std::int32_t>("crop_height"));
    return {corner, QSize(size.width() > 0 ? size.width() : picture.width() - corner.x(),
                          size.height() > 0 ? size.height() : picture.height() - corner.y())};
}

} // namespace

ArtPainter::ArtPainter(QPainter& painter, const Viewport& view, const LevelScene& scene)
    : m_painter(painter), m_view(view), m_scene(scene),
      m_cellSize(scene.level().terrain.cellSize()) {
    for (const Record& marker : scene.level().markers) {
        const Fields& fields = marker.fields;
        if (fields.get<std::string>("shape") == "picture" &&
            view.shows(onGround(fields.get<Vec3>("position")),
                       glm::length(onGround(fields.get<Vec3>("size"))))) {
            m_pictures[fields.get<Id>("art_layer")].push_back(&fields);
        }
    }
}

void ArtPainter::paintLayer(const ArtSheet& layer) {
    paintBackdrop(layer.fields);
    paintTiles(layer.cells, layer.fields);
    paintPictures(layer.id, tintOfLayer(layer.fields));
}

void ArtPainter::paintBackdrop(const Fields& style) {
    const QImage& image = m_scene.tiles().picture(style.get<Id>("image"), tintOfLayer(style));
    if (image.isNull()) {
        return;
    }
    const CellGrid& cells = m_scene.level().terrain.cells();
    const QRectF level = m_view.toScreen(cells.bounds(), m_cellSize);
    const QSizeF cellPixels = cellPixelsOf(style);
    const double cell = m_view.scale * m_cellSize;
    const QSizeF scale =
        cellPixels.isEmpty()
            ? QSizeF(level.width() / image.width(), level.height() / image.height())
            : QSizeF(cell / cellPixels.width(), cell / cellPixels.height());
    const QPointF corner = m_view.toScreen(
        Vec2(style.get<double>("image_x"), style.get<double>("image_z")) * m_cellSize);
    QRectF area(corner, QSizeF(image.width() * scale.width(), image.height() * scale.height()));
    const auto& repeats = style.get<std::string>("image_repeats");
    if (repeats == "x" || repeats == "both") {
        area = {level.left(), area.top(), level.width(), area.height()};
    }
    if (repeats == "z" || repeats == "both") {
        area = {area.left(), level.top(), area.width(), level.height()};
    }
    QBrush brush(image);
    brush.setTransform(
        QTransform::fromTranslate(corner.x(), corner.y()).scale(scale.width(), scale.height()));
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform, scale.width() < 1);
    m_painter.fillRect(area & level & QRectF({}, m_view.size), brush);
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
}

void ArtPainter::paintTiles(const CellGrid& cells, const Fields& style) {
    Viewport view = m_view;
    view.centre -= Vec2(style.get<double>("offset_x"), style.get<double>("offset_z")) * m_cellSize;
    const QSizeF cellPixels = cellPixelsOf(style);
    const QRgb tint = tintOfLayer(style);
    std::vector<const TileCache::Look*> looks;
    std::vector<QRgb> means;
    int reach = 0;
    for (const CellContent& cell : cells.palette()) {
        means.push_back(looks.emplace_back(&m_scene.tiles().lookOf(cell, tint))->mean);
        reach = std::max(reach, reachOf(*looks.back(), cellPixels));
    }
    if (view.scale * m_cellSize * std::max(reach, 1) < detailedCellPixels) {
        paintCellColours(m_painter, view, m_cellSize, cells, means);
        return;
    }
    const CellRect shown = cellsInView(view, m_cellSize);
    cells.forEachRun(
        {shown.first - Cell{reach, reach}, shown.last + Cell{reach, reach}},
        [&](const CellRect& run, CellGrid::Paint paint) {
            if (looks[paint]->image.isNull()) {
                m_painter.fillRect(view.toScreen(run, m_cellSize),
                                   QColor::fromRgba(qUnpremultiply(means[paint])));
                return;
            }
            for (Cell cell = run.first; cell.column <= run.last.column; ++cell.column) {
                paintTile(*looks[paint], view.toScreen({cell, cell}, m_cellSize), cellPixels);
            }
        });
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
}

void ArtPainter::paintTile(const TileCache::Look& look, const QRectF& cell,
                           const QSizeF& cellPixels) {
    QRectF area = cell;
    if (!cellPixels.isEmpty()) {
        const double across = cell.width() / cellPixels.width();
        const double down = cell.height() / cellPixels.height();
        area = {cell.left() + (look.offset.x() * across),
                cell.bottom() + ((look.offset.y() - look.image.height()) * down),
                look.image.width() * across, look.image.height() * down};
    }
    // Pixel art stays crisp when it is enlarged.
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform,
                            area.width() < look.image.width() - 0.01);
    // On whole pixels, or seams would show.
    m_painter.drawImage(QRectF(area.topLeft().toPoint(), area.bottomRight().toPoint()), look.image);
}

void ArtPainter::paintPictures(const Id& layer, QRgb tint) {
    std::vector<const Fields*>& markers = m_pictures[layer];
    std::ranges::stable_sort(
        markers, {}, [](const Fields* marker) { return marker->get<std::int32_t>("order"); });
    for (const Fields* marker : markers) {
        const QImage& image = m_scene.tiles().picture(marker->get<Id>("image"), tint);
        const QRect crop = cropOf(*marker, image.size());
        const Vec2 size = onGround(marker->get<Vec3>("size")) * m_view.scale;
        m_painter.save();
        m_painter.setRenderHint(QPainter::SmoothPixmapTransform, size.x < crop.width() - 0.01);
        m_painter.translate(m_view.toScreen(marker->get<Vec3>("position")));
        m_painter.rotate(-marker->get<double>("facing"));
        m_painter.scale(1, marker->get<bool>("mirrored") ? -1 : 1);
        m_painter.drawImage(QRectF(-size.x / 2, -size.y / 2, size.x, size.y), image, crop);
        m_painter.restore();
    }
}

} // namespace sandtable
