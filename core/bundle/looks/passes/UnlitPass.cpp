#include "bundle/looks/RenderPass.h"

namespace sandtable {

RenderPass describeUnlitPass() {
    return {.descriptor = {.id = "unlit",
                           .label = "Unlit",
                           .help = "Its own colour, whatever the light."},
            .shade =
                "vec4 shade(Surface surface) { return vec4(surface.colour, surface.opacity); }"};
}

} // namespace sandtable
