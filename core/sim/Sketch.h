#pragma once

#include "base/Math.h"

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable {

/// Something that a script draws over the level.
struct Sketch {
    enum class Kind : std::uint8_t { Line, Circle, Text };

    Kind kind = Kind::Line;
    Vec3 from{}; ///< Also a circle's centre, and where a text stands.
    Vec3 to{};
    double radius = 0.0;
    std::uint32_t colour = 0; ///< 0xrrggbb.
    std::string text;
};

using Sketches = std::vector<Sketch>;

} // namespace sandtable
