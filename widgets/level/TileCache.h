#pragma once

#include "project/Project.h"
#include "terrain/ArtLayer.h"

#include <QImage>

namespace sandtable {

/// A project's pictures and tiles, decoded and cut when they are first drawn.
class TileCache {
public:
    struct Look {
        QImage image;  ///< Turned as the cell says. Null if there is no such tile.
        QRgb mean = 0; ///< Premultiplied.
    };

    /// Forgets whatever the project has changed.
    void follow(const Project& project);

    /// Null if it is missing, or is not a picture.
    const QImage& picture(const Id& path);
    /// How many columns and rows of tiles it has.
    Cell sizeOf(const Id& tileset);
    const Look& lookOf(const CellContent& cell);

private:
    std::map<Id, Cow<std::string>> m_files;
    Table m_tilesets;
    std::map<Id, QImage> m_pictures;
    std::map<Id, Look> m_looks;
};

} // namespace sandtable
