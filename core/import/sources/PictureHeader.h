#pragma once

#include "terrain/CellGrid.h"

namespace sandtable {

struct PictureHeader {
    std::string extension; ///< "png"
    Cell pixels;
};

/// Nothing unless it is a PNG, a JPEG, a BMP or a GIF.
std::optional<PictureHeader> readPictureHeader(std::string_view bytes);

} // namespace sandtable
