#include "widgets/scene3d/shot/Skies.h"

#include "widgets/common/Theme.h"

namespace sandtable {

Sky plainSky() {
    const QColor& canvas = Theme::current().canvas;
    return {.horizon = canvas.lightness() < 128 ? canvas.lighter(190) : canvas.darker(112),
            .zenith = canvas,
            .nadir = canvas,
            .above = {0.62, 0.68, 0.8},
            .below = {0.26, 0.25, 0.25}};
}

Lamp plainSun() {
    return {.place = {.rotation = turnedBy(28, -54)}, .colour = 0xfff4e2, .intensity = 1.3};
}

Sky skyOf(const Fields& appearance, TileCache& pictures) {
    const QColor horizon(colourValue(appearance.get<std::string>("colour")));
    const QColor zenith(colourValue(appearance.get<std::string>("zenith")));
    Sky sky{horizon, zenith, zenith.darker(330), pictures.picture(appearance.get<Id>("panorama"))};
    sky.above = (linearColour(sky.horizon) + linearColour(sky.zenith)) / 2.0;
    sky.below = (linearColour(sky.horizon) + linearColour(sky.nadir)) / 4.0;
    if (!sky.panorama.isNull()) {
        const QImage halves = sky.panorama.scaled(32, 16).scaled(1, 2, Qt::IgnoreAspectRatio,
                                                                 Qt::SmoothTransformation);
        sky.above = linearColour(halves.pixelColor(0, 0));
        sky.below = linearColour(halves.pixelColor(0, 1));
    }
    sky.above *= appearance.get<double>("intensity");
    sky.below *= appearance.get<double>("intensity");
    return sky;
}

} // namespace sandtable
