#pragma once

#include "project/Project.h"
#include "terrain/ArtLayer.h"

#include <QImage>

namespace sandtable {

/// A project's pictures and tiles, decoded and cut when they are first drawn.
class TileCache {
public:
    static constexpr QRgb noTint = 0xffffff;

    struct Look {
        QImage image;  ///< Turned as the cell says. Null if there is no such tile.
        QRgb mean = 0; ///< Premultiplied.
        QPoint offset; ///< In its pixels.
    };

    /// Forgets whatever the project has changed.
    void follow(const Project& project);

    /// Null if it is missing, or is not a picture. A tileset's key colour is transparent in it.
    const QImage& picture(const Id& path, QRgb tint = noTint);
    /// How many columns and rows of tiles it has.
    Cell sizeOf(const Id& tileset);
    const Look& lookOf(const CellContent& cell, QRgb tint = noTint);

private:
    std::map<Id, Cow<std::string>> m_files;
    Table m_tilesets;
    std::map<std::pair<Id, QRgb>, QImage> m_pictures;
    std::map<std::pair<Id, QRgb>, Look> m_looks;
};

} // namespace sandtable
