#include "bundle/looks/RenderPass.h"

namespace sandtable {

RenderPass describeShadowPass() {
    return {.descriptor = {.id = "shadows", .label = "Shadows", .help = "It casts them."},
            .stage = RenderPass::Stage::Shadow,
            .isUsual = true,
            .shade = "vec4 shade(Surface surface) { return vec4(1.0); }"};
}

} // namespace sandtable
