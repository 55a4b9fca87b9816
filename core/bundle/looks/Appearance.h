#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// In the order of the choices of an Appearance's "shape".
enum class Form : std::uint8_t {
    Character,
    Box,
    Sphere,
    Mesh,
    DirectionalLight,
    PointLight,
    SpotLight,
    Sky,
    Particles
};

Form formOf(const Fields& appearance);

/// Whether it has a size, as lights, a sky and particles do not.
constexpr bool isSolid(Form form) {
    return form <= Form::Mesh;
}

constexpr bool isLight(Form form) {
    return form >= Form::DirectionalLight && form <= Form::SpotLight;
}

} // namespace sandtable
