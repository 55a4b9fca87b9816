#pragma once

#include "base/Math.h"

#include <fmt/format.h>

namespace sandtable {

/// From red, green and blue between 0 and 1, as "#rrggbb".
inline std::string colourTextOf(const Vec3& colour) {
    const auto byte = [](double part) {
        return part > 0 ? std::lround(std::min(part, 1.0) * 255) : 0;
    };
    return fmt::format("#{:02x}{:02x}{:02x}", byte(colour.x), byte(colour.y), byte(colour.z));
}

} // namespace sandtable
