#pragma once

#include "base/Transform.h"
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
    /// The turn that `direction` makes.
    Quat upright() const {
        return isZUp ? glm::angleAxis(glm::radians(-90.0), Vec3(1, 0, 0)) : noRotation;
    }
};

/// Refuses a point, in metres, that is past the limit. `what` names it: "A vertex".
void requireNearOrigin(const Vec3& point, std::string_view what, const SourcePlace& place);

} // namespace sandtable
