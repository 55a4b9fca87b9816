#include "widgets/scene3d/render/Lighting.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sandtable {
namespace {

/// The whole level, unless that is much more than is looked at. It moves in steps, so that its
/// shadows neither shimmer nor have to be drawn again.
std::pair<Vec3, double> sunlitBall(const Shot& shot) {
    const Box level = shot.bounds.grown(2);
    const double whole = glm::distance(level.min, level.max) / 2;
    const double wanted = std::max(1.5 * glm::distance(shot.camera.eye(), shot.focus), 32.0);
    const double radius = std::exp2(std::ceil(std::log2(wanted)));
    if (whole <= radius * 1.5) {
        return {(level.min + level.max) / 2.0, whole};
    }
    return {glm::round(shot.focus * (4 / radius)) * (radius / 4), radius};
}

Mat4 faceOfLamp(const Lamp& lamp, int axis, double sign) {
    const double nearest = lamp.range * Lighting::lampNearest;
    Vec3 forward(0.0);
    Vec3 up(0.0);
    forward[axis] = sign;
    up[(axis + 2) % 3] = 1;
    return glm::perspective(2 * std::atan(1 / Lighting::faceZoom), 1.0, nearest, lamp.range) *
           glm::lookAt(lamp.place.position, lamp.place.position + forward, up);
}

void addFaces(const Lamp& lamp, int strip, std::vector<Lighting::ShadowView>& views) {
    constexpr double toCorner = 56; // In degrees, from the middle of a face.
    const double widest =
        lamp.form == Form::SpotLight ? std::cos(glm::radians((lamp.cone / 2) + toCorner)) : -1.0;
    for (int face = 0; face < 6; ++face) {
        const double sign = face % 2 == 0 ? 1.0 : -1.0;
        if (lamp.direction()[face / 2] * sign >= widest - 1e-9) {
            const QPoint tile((strip / 12 * 6) + face, strip % 12);
            views.push_back(
                {faceOfLamp(lamp, face / 2, sign),
                 {tile * Lighting::tileSide, QSize(Lighting::tileSide, Lighting::tileSide)}});
        }
    }
}

} // namespace

Lighting::Lighting(const Shot& shot) {
    const Frustum view(shot.camera.toClip());
    for (const Lamp& lamp : shot.lamps) {
        const bool isSun = lamp.form == Form::DirectionalLight;
        if (isSun && !sun) {
            sun = lamp;
        } else if (lamp.intensity > 0 && (isSun || view.touches(lamp.place.position, lamp.range))) {
            lamps.push_back(lamp);
        }
    }
    if (lamps.size() > mostLamps) {
        std::ranges::stable_sort(lamps, {}, [&](const Lamp& lamp) {
            return lamp.form == Form::DirectionalLight
                       ? 0.0
                       : glm::distance(lamp.place.position, shot.focus);
        });
        lampsLeftOut = lamps.size() - mostLamps;
        lamps.resize(mostLamps);
    }
    if (sun && sun->castsShadows) {
        const auto [middle, radius] = sunlitBall(shot);
        const Vec3 up = sun->place.rotation * Vec3(0, 1, 0);
        sunTexel = 2 * radius / sunSide;
        // A little short of its quarter, where the first strip begins.
        views.push_back({glm::ortho(-radius, radius, -radius, radius, -4 * radius, 4 * radius) *
                             glm::lookAt(middle, middle + sun->direction(), up),
                         QRect(0, 0, 6 * tileSide, 6 * tileSide)});
    }
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        if (const std::optional<int> strip = stripOf(lamps[index], index)) {
            addFaces(lamps[index], *strip, views);
            mapSide = 2 * sunSide;
        }
    }
}

std::optional<int> Lighting::stripOf(const Lamp& lamp, std::size_t index) {
    return lamp.castsShadows && lamp.form != Form::DirectionalLight
               ? std::optional(6 + static_cast<int>(index))
               : std::nullopt;
}

} // namespace sandtable
