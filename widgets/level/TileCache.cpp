#include "widgets/level/TileCache.h"

#include "project/Sections.h"
#include "widgets/common/Theme.h"

#include <QTransform>

namespace sandtable {
namespace {

struct TileGrid {
    Id picture;
    QSize tile;
    int margin = 0;
    int spacing = 0;
};

TileGrid gridOf(const Table& tilesets, const Id& id) {
    const Entry* entry = findIn(tilesets, id);
    const Fields fields =
        withDefaults(tilesetDescriptor(), entry != nullptr ? entry->properties : Properties());
    return {fields.get<Id>("image"),
            {fields.get<std::int32_t>("tile_width"), fields.get<std::int32_t>("tile_height")},
            fields.get<std::int32_t>("margin"),
            fields.get<std::int32_t>("spacing")};
}

} // namespace

void TileCache::follow(const Project& project) {
    if (m_files != project.images) {
        m_pictures.clear();
    } else if (m_tilesets == project.settings->tilesets) {
        m_files = project.images; // So that equal bytes are not compared again.
        return;
    }
    m_looks.clear();
    m_files = project.images;
    m_tilesets = project.settings->tilesets;
}

const QImage& TileCache::picture(const Id& path) {
    const auto [entry, isNew] = m_pictures.try_emplace(path);
    if (const Cow<std::string>* bytes = isNew ? findIn(m_files, path) : nullptr) {
        entry->second = QImage::fromData(QByteArrayView(**bytes))
                            .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    }
    return entry->second;
}

Cell TileCache::sizeOf(const Id& tileset) {
    const TileGrid grid = gridOf(m_tilesets, tileset);
    const auto count = [&](int pixels, int tile) {
        return std::max(pixels - grid.margin + grid.spacing, 0) / (tile + grid.spacing);
    };
    const QImage& image = picture(grid.picture);
    return {count(image.width(), grid.tile.width()), count(image.height(), grid.tile.height())};
}

const TileCache::Look& TileCache::lookOf(const CellContent& cell) {
    const auto [entry, isNew] = m_looks.try_emplace(cell.material);
    Look& look = entry->second;
    if (!isNew || cell.isEmpty()) {
        return look;
    }
    const Tile tile = tileIn(cell).value_or(Tile());
    if (!CellRect{{}, sizeOf(tile.tileset) - Cell{1, 1}}.contains(tile.place)) {
        look.mean = qPremultiply(withAlpha(Theme::current().misfit, 150).rgba());
        return look;
    }
    const TileGrid grid = gridOf(m_tilesets, tile.tileset);
    const QPoint corner(grid.margin + (tile.place.column * (grid.tile.width() + grid.spacing)),
                        grid.margin + (tile.place.row * (grid.tile.height() + grid.spacing)));
    look.image = picture(grid.picture)
                     .copy({corner, grid.tile})
                     .transformed(tile.turn.swapsAxes ? QTransform(0, 1, 1, 0, 0, 0) : QTransform())
                     .mirrored(tile.turn.flipsColumns, tile.turn.flipsRows);
    look.mean =
        qPremultiply(look.image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                         .pixelColor(0, 0)
                         .rgba());
    return look;
}

} // namespace sandtable
