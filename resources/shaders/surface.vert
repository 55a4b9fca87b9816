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

#ifdef SKINNED
layout(location = 9) in vec4 ownJoints;
layout(location = 10) in vec4 ownWeights;
layout(location = 11) in float instanceFirstJoint;
uniform sampler2D jointRows; // Three texels a joint, in rows of JOINTS_ACROSS joints.

mat4x3 skinMatrix() {
    mat3x4 rows = mat3x4(0.0);
    for (int pull = 0; pull < 4; ++pull) {
        int joint = int(instanceFirstJoint + ownJoints[pull] * 65535.0 + 0.5);
        ivec2 first = ivec2(joint % JOINTS_ACROSS * 3, joint / JOINTS_ACROSS);
        rows += ownWeights[pull] * mat3x4(texelFetch(jointRows, first, 0),
                                          texelFetch(jointRows, first + ivec2(1, 0), 0),
                                          texelFetch(jointRows, first + ivec2(2, 0), 0));
    }
    return transpose(rows) / dot(ownWeights, vec4(1.0));
}
#else
mat4x3 skinMatrix() {
    return mat4x3(1.0);
}
#endif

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
    mat4x3 skin = skinMatrix();
    vec3 at = instancePosition + rotated(skin * vec4(ownPosition, 1.0) * instanceScale);
    at.y = min(at.y, cutHeights.x);
    vec3 tint = pow(ownColour.rgb * instanceColour.rgb, vec3(2.2));
    pixelPosition = at;
    pixelNormal = normalize(rotated(mat3(skin) * ownNormal / instanceScale));
    pixelColour = vec4(materialColour * mix(vec3(1.0), tint, materialIsTinted), ownColour.a);
#ifdef TEXTURED
    pixelUv = ownUv;
    pixelOwnPosition = ownPosition * instanceScale;
    pixelOwnNormal = ownNormal;
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = cutHeights.y - at.y;
#endif
    gl_Position = place(at, normalize(rotated(mat3(skin) * ownOutward)));
}
