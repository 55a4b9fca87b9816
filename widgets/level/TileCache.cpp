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
    QPoint offset;
    std::optional<QRgb> keyColour;
};

TileGrid gridOf(const Table& tilesets, const Id& id) {
    const Entry* entry = findIn(tilesets, id);
    const Fields fields =
        withDefaults(tilesetDescriptor(), entry != nullptr ? entry->properties : Properties());
    return {fields.get<Id>("image"),
            {fields.get<std::int32_t>("tile_width"), fields.get<std::int32_t>("tile_height")},
            fields.get<std::int32_t>("margin"),
            fields.get<std::int32_t>("spacing"),
            {fields.get<std::int32_t>("offset_x"), fields.get<std::int32_t>("offset_y")},
            fields.get<bool>("keyed")
                ? std::optional(colourValue(fields.get<std::string>("key_colour")))
                : std::nullopt};
}

std::map<Id, QRgb> keyColoursOf(const Table& tilesets) {
    std::map<Id, QRgb> colours;
    for (const auto& [id, tileset] : tilesets) {
        if (const TileGrid grid = gridOf(tilesets, id); grid.keyColour) {
            colours[grid.picture] = *grid.keyColour;
        }
    }
    return colours;
}

template <class Change>
void changePixels(QImage& image, const Change& change) {
    for (int row = 0; row < image.height(); ++row) {
        const std::span pixels(reinterpret_cast<QRgb*>(image.scanLine(row)), image.width());
        std::ranges::transform(pixels, pixels.begin(), change);
    }
}

} // namespace

void TileCache::follow(const Project& project) {
    const bool hasSameFiles = m_files == project.assets;
    if (hasSameFiles && m_tilesets == project.settings->tilesets) {
        m_files = project.assets; // So that equal bytes are not compared again.
        return;
    }
    if (!hasSameFiles || keyColoursOf(m_tilesets) != keyColoursOf(project.settings->tilesets)) {
        m_pictures.clear();
    }
    m_looks.clear();
    m_files = project.assets;
    m_tilesets = project.settings->tilesets;
}

const QImage& TileCache::picture(const Id& path, QRgb tint) {
    const auto [entry, isNew] = m_pictures.try_emplace({path, tint});
    QImage& image = entry->second;
    const Cow<std::string>* bytes = isNew ? findIn(m_files, path) : nullptr;
    if (bytes != nullptr && tint != noTint) {
        image = picture(path);
        changePixels(image, [tint](QRgb pixel) {
            return qRgba(qRed(pixel) * qRed(tint) / 255, qGreen(pixel) * qGreen(tint) / 255,
                         qBlue(pixel) * qBlue(tint) / 255, qAlpha(pixel));
        });
    } else if (bytes != nullptr) {
        image = QImage::fromData(QByteArrayView(**bytes))
                    .convertToFormat(QImage::Format_ARGB32_Premultiplied);
        if (const std::map<Id, QRgb> keys = keyColoursOf(m_tilesets); keys.contains(path)) {
            changePixels(image, [key = keys.at(path) | 0xff000000U](QRgb pixel) {
                return pixel == key ? 0 : pixel;
            });
        }
    }
    return image;
}

Cell TileCache::sizeOf(const Id& tileset) {
    const TileGrid grid = gridOf(m_tilesets, tileset);
    const auto count = [&](int pixels, int tile) {
        return std::max(pixels - grid.margin + grid.spacing, 0) / (tile + grid.spacing);
    };
    const QImage& image = picture(grid.picture);
    return {count(image.width(), grid.tile.width()), count(image.height(), grid.tile.height())};
}

const TileCache::Look& TileCache::lookOf(const CellContent& cell, QRgb tint) {
    const auto [entry, isNew] = m_looks.try_emplace({cell.material, tint});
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
    look.offset = grid.offset;
    look.image = picture(grid.picture, tint)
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
