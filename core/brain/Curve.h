#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// A response curve: points joined by lines, and level beyond the ends. It takes only operations
/// that every runtime rounds alike.
class Curve {
public:
    Curve(const ValueList& points, bool smooth);

    /// With no points, `input` itself.
    double at(double input) const;

private:
    std::vector<Vec2> m_points; ///< By x.
    bool m_smooth;
};

} // namespace sandtable
