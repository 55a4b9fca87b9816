#include "base/CommonFields.h"
#include "bundle/looks/RenderPass.h"

namespace sandtable {

RenderPass describeOutlinePass() {
    return {
        .descriptor = {.id = "outline",
                       .label = "Outline",
                       .help = "A line round it, as is usual with toon shading.",
                       .fields = {numberField("outline_width", "Outline width",
                                              "It is the same at any distance.", 2, "px", 16, 0.5),
                                  colourField("outline_colour", "Outline colour",
                                              "Lights do not change it.", "#14161c")}},
        .stage = RenderPass::Stage::Hull,
        .place = R"(
vec4 place(vec3 at, vec3 outward) {
    float metres = outline_width * pixelAtOneMetre * (toClip * vec4(at, 1.0)).w;
    return toClip * vec4(at + outward * metres, 1.0);
})",
        .shade = "vec4 shade(Surface surface) { return vec4(outline_colour, surface.opacity); }"};
}

} // namespace sandtable
