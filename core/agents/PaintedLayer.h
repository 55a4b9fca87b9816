#pragma once

#include "agents/Definitions.h"
#include "agents/Host.h"

namespace sandtable {

/// Reads a data layer as a number: 0 or 1 for a bool, and an enum's option by its place.
class PaintedLayer {
public:
    /// With no such layer it gives 1 everywhere.
    PaintedLayer(const BrainLibrary& library, const Id& layer);

    double at(const Host& host, const Vec3& place) const {
        return m_index ? host.paintedValue(*m_index, place).value_or(m_unpainted) : m_unpainted;
    }

private:
    std::optional<std::size_t> m_index;
    double m_unpainted = 1.0;
};

} // namespace sandtable
