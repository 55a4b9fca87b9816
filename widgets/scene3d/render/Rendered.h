#pragma once

#include <QImage>

namespace sandtable {

/// What became of a shot.
struct Rendered {
    QImage image;    ///< Null if nothing could be drawn.
    QString trouble; ///< Why not, or what is missing from it.
    bool isDraft = false;
    int drawCalls = 0;
    std::size_t triangles = 0;
};

} // namespace sandtable
