#pragma once

#include "base/Transform.h"
#include "bundle/looks/Appearance.h"

namespace sandtable {

/// The light that an Appearance gives, in the level.
struct Lamp {
    Form form = Form::DirectionalLight;
    Transform place; ///< It shines along its own +X.
    std::uint32_t colour = 0xffffff;
    double intensity = 1.0;
    double range = 0.0;
    double cone = 0.0; ///< In degrees, from edge to edge.
    bool castsShadows = true;

    /// `frame` is the actor's.
    static Lamp of(const Fields& appearance, const Transform& frame) {
        const Form form = formOf(appearance);
        const double height =
            form == Form::DirectionalLight ? 0.0 : appearance.get<double>("height");
        const Quat dip =
            glm::angleAxis(glm::radians(appearance.get<double>("dip")), Vec3(0, 0, -1));
        return {form,
                frame.toLevel(Transform{{0.0, height, 0.0}, dip}),
                colourValue(appearance.get<std::string>("colour")),
                appearance.get<double>("intensity"),
                appearance.get<double>("range"),
                appearance.get<double>("cone"),
                appearance.get<bool>("shadows")};
    }

    Vec3 direction() const { return place.rotation * Vec3(1, 0, 0); }
};

} // namespace sandtable
