#include "base/CommonFields.h"
#include "bundle/looks/RenderPass.h"

namespace sandtable {

RenderPass describeOverlayPass() {
    return {.descriptor = {.id = "overlay",
                           .label = "Overlay",
                           .help = "Its silhouette shows through whatever hides it.",
                           .fields = {numberField("overlay_opacity", "Overlay opacity",
                                                  "1 covers what is in front.", 0.45, "", 1)}},
            .stage = RenderPass::Stage::Hidden,
            .shade =
                "vec4 shade(Surface surface) { return vec4(surface.colour, overlay_opacity); }"};
}

} // namespace sandtable
