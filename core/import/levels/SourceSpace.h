#pragma once

#include "import/draft/Draft.h"

namespace sandtable {

/// The units and axes of a file that is in three dimensions. Both its space and ours are
/// right-handed.
struct SourceSpace {
    double metresPerUnit = 1.0;
    bool isZUp = false;

    /// Lets the user change the importer's guess.
    SourceSpace asked(Draft& draft) const;

    Vec3 direction(const Vec3& own) const { return isZUp ? Vec3(own.x, own.z, 0.0 - own.y) : own; }
    Vec3 point(const Vec3& own) const { return direction(own) * metresPerUnit; }
    Vec3 size(const Vec3& own) const { return glm::abs(point(own)); }
};

} // namespace sandtable
