// A pass's `place` follows this file. It gives the clip position of a vertex, from where that is
// and which way leads out of its shape. It may use toClip, pixelAtOneMetre and the pass's fields.
vec4 place(vec3 at, vec3 outward);

uniform mat4 toClip;
uniform float pixelAtOneMetre; // In metres.
uniform vec2 cutHeights;       // What is above x is pressed down to it, and above y is left out.

layout(location = 0) in vec3 ownPosition;
layout(location = 1) in vec3 ownNormal;
layout(location = 2) in vec3 ownOutward;
layout(location = 3) in vec2 ownUv;
layout(location = 4) in vec4 ownColour;
layout(location = 5) in vec3 instancePosition;
layout(location = 6) in vec4 instanceRotation;
layout(location = 7) in vec3 instanceScale;
layout(location = 8) in vec4 instanceColour;

uniform vec3 materialColour;
uniform float materialIsTinted;

out vec3 pixelPosition;
out vec3 pixelNormal;
out vec4 pixelColour;
#ifdef TEXTURED
out vec2 pixelUv;
out vec3 pixelOwnPosition;
out vec3 pixelOwnNormal;
#endif

vec3 rotated(vec3 own) {
    vec3 twice = 2.0 * cross(instanceRotation.xyz, own);
    return own + instanceRotation.w * twice + cross(instanceRotation.xyz, twice);
}

void main() {
    vec3 at = instancePosition + rotated(ownPosition * instanceScale);
    at.y = min(at.y, cutHeights.x);
    vec3 tint = pow(ownColour.rgb * instanceColour.rgb, vec3(2.2));
    pixelPosition = at;
    pixelNormal = normalize(rotated(ownNormal / instanceScale));
    pixelColour = vec4(materialColour * mix(vec3(1.0), tint, materialIsTinted), ownColour.a);
#ifdef TEXTURED
    pixelUv = ownUv;
    pixelOwnPosition = ownPosition * instanceScale;
    pixelOwnNormal = ownNormal;
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = cutHeights.y - at.y;
#endif
    gl_Position = place(at, normalize(rotated(ownOutward)));
}
