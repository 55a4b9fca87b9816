#include "base/CommonFields.h"
#include "bundle/looks/RenderPass.h"

namespace sandtable {

RenderPass describeToonPass() {
    return {.descriptor = {.id = "toon",
                           .label = "Toon",
                           .help = "Lit in flat bands.",
                           .fields = {wholeField(
                               "bands", "Bands",
                               "How many tones a light gives, with the unlit one.", 3, 2, 8)}},
            .shade = R"(
vec4 shade(Surface surface) {
    vec3 sum = ambientFrom(vec3(0.0));
    for (int next = 0; nextLight(surface, next);) {
        Light light = takeLight(surface, next);
        float lit = max(dot(surface.normal, light.way), 0.0) * light.reach;
        sum += light.colour * min(floor(lit * bands), bands - 1.0) / (bands - 1.0);
    }
    return vec4(surface.colour * sum, surface.opacity);
})"};
}

} // namespace sandtable
