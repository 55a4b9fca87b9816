#pragma once

#include "base/Math.h"

#include <vector>

namespace sandtable {

/// Something brief, to draw. It changes no result.
struct Flash {
    enum class Kind : std::uint8_t { Noise, Call, Tracer, Blast };

    Kind kind = Kind::Noise;
    Vec3 from{};
    Vec3 to{}; ///< Of a tracer.
    double radius = 0.0;
    double age = 0.0; ///< From 0, until it ends at 1.
};

class Flashes {
public:
    void add(const Flash& flash) {
        constexpr std::size_t mostShown = 400;
        if (m_all.size() < mostShown) {
            m_all.push_back(flash);
        }
    }
    void fade(double seconds) {
        for (Flash& flash : m_all) {
            flash.age += seconds / (flash.kind == Flash::Kind::Tracer ? 0.15 : 0.6);
        }
        std::erase_if(m_all, [](const Flash& flash) { return flash.age >= 1; });
    }
    const std::vector<Flash>& all() const { return m_all; }

private:
    std::vector<Flash> m_all;
};

} // namespace sandtable
