#include "base/CommonFields.h"
#include "bundle/looks/RenderPass.h"

namespace sandtable {

RenderPass describePhysicalPass() {
    return {
        .descriptor = {.id = "physical",
                       .label = "Physical",
                       .help = "Lit as metal and roughness say.",
                       .fields = {numberField("metallic", "Metallic",
                                              "1 for bare metal, and 0 for all else.", 0, "", 1),
                                  numberField("roughness", "Roughness",
                                              "0 is polished, and 1 has no highlight.", 0.8, "", 1),
                                  numberField("glow", "Glow",
                                              "How much of its colour shows in the dark.", 0, "",
                                              10)}},
        .isUsual = true,
        .shade = R"(
// Lambert, with a GGX highlight and Schlick's Fresnel term. A light's pi cancels theirs.
vec4 shade(Surface surface) {
    vec3 diffuse = surface.colour * (1.0 - metallic);
    vec3 mirror = mix(vec3(0.04), surface.colour, metallic);
    float width = max(roughness * roughness, 0.03);
    float seen = max(dot(surface.normal, surface.toEye), 0.001);
    vec3 reflected = mix(reflect(-surface.toEye, surface.normal), surface.normal, width);
    vec3 sum = surface.colour * glow + diffuse * ambientFrom(surface.normal) +
               mirror * ambientFrom(reflected);
    for (int next = 0; nextLight(surface, next);) {
        Light light = takeLight(surface, next);
        vec3 between = normalize(light.way + surface.toEye);
        float lit = max(dot(surface.normal, light.way), 0.0);
        float aligned = max(dot(surface.normal, between), 0.0);
        float spread = width / (aligned * aligned * (width * width - 1.0) + 1.0);
        float unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, width);
        float graze = 1.0 - max(dot(between, light.way), 0.0);
        vec3 fresnel = mix(mirror, vec3(1.0), graze * graze * graze * graze * graze);
        sum += (diffuse + fresnel * spread * spread * unmasked) * light.colour * light.reach * lit;
    }
    return vec4(sum, surface.opacity);
})"};
}

} // namespace sandtable
