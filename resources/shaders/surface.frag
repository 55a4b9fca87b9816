// A pass's `shade` follows this file. It gives a pixel's linear colour and its opacity. It may use
// the pass's fields, and ambientFrom, nextLight and takeLight.
struct Surface {
    vec3 colour;
    vec3 normal;
    vec3 toEye;
    float opacity;
};

struct Light {
    vec3 way; // Towards it.
    vec3 colour;
    float reach; // How much of it arrives: 0 in shadow or out of range.
};

vec4 shade(Surface surface);

in vec3 pixelPosition;
in vec3 pixelNormal;
in vec4 pixelColour;
out vec4 shadedPixel;

uniform vec3 eyePosition;
uniform float materialOpacity;
uniform vec3 ambientAbove;
uniform vec3 ambientBelow;
uniform vec3 sunWay;
uniform vec3 sunColour;
uniform mat4 toSunMap;
uniform float sunTexel; // In metres; 0 if it casts no shadows.
uniform vec2 mapsScale; // The part of shadowMaps that the sun's takes.
uniform sampler2DShadow shadowMaps;

vec3 ambientFrom(vec3 way) {
    return mix(ambientBelow, ambientAbove, way.y * 0.5 + 0.5);
}

Light sunlightOn(Surface surface) {
    vec3 mapped = (toSunMap * vec4(pixelPosition + surface.normal * sunTexel * 1.5, 1.0)).xyz;
    float lit = textureLod(shadowMaps, vec3((mapped.xy * 0.5 + 0.5) * mapsScale,
                                            min(mapped.z * 0.5 + 0.5, 1.0)), 0.0);
    float outside = smoothstep(0.96, 0.995, max(abs(mapped.x), abs(mapped.y)));
    return Light(sunWay, sunColour, sunTexel > 0.0 ? max(lit, outside) : 1.0);
}

Light sunlight;

#if LAMPS > 0
uniform vec4 lampPlaces[LAMPS];  // With the range.
uniform vec4 lampColours[LAMPS]; // With its strip of shadowMaps, or -1.
uniform vec4 lampAims[LAMPS];    // With the cosine of half its cone.

int reachingLights; // One bit for the sun, and then one for each lamp.

// Lighting.cpp lays the faces out, and this undoes it.
float lampShadow(vec3 offset, float range, float strip) {
    vec3 size = abs(offset);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    vec3 own = axis == 0.0 ? offset.yzx : axis == 1.0 ? offset.zxy : offset;
    vec2 within = vec2(-own.x / own.z, own.y / abs(own.z)) * FACE_ZOOM * 0.5 + 0.5;
    float column = floor(strip / 12.0);
    vec2 tile = vec2(column * 6.0 + axis * 2.0 + step(own.z, 0.0), strip - column * 12.0);
    float depth = (1.0 - range * LAMP_NEAREST / abs(own.z)) / (1.0 - LAMP_NEAREST);
    return textureLod(shadowMaps, vec3((tile + within) * TILE_SHARE, depth), 0.0);
}

bool nextLight(Surface surface, int next) {
    return (reachingLights >> next) != 0;
}

Light takeLight(Surface surface, inout int next) {
    int left = reachingLights >> next;
    int lamp = next + int(log2(float(left & -left)) + 0.5) - 1;
    next = lamp + 2;
    vec4 place = lampPlaces[max(lamp, 0)];
    vec4 colour = lampColours[max(lamp, 0)];
    vec4 aim = lampAims[max(lamp, 0)];
    vec3 offset = pixelPosition - place.xyz;
    float far = length(offset);
    float reach = smoothstep(0.0, 1.0, 1.0 - far / place.w) *
                  smoothstep(aim.w, mix(aim.w, 1.0, 0.25), dot(offset, aim.xyz) / far);
    float lit = lampShadow(offset + surface.normal * far * 0.012, place.w, max(colour.w, 0.0));
    return lamp < 0 ? sunlight : Light(-offset / far, colour.rgb, colour.w < 0.0 ? reach : reach * lit);
}

void findLights(Surface surface) {
    reachingLights = sunlight.reach > 0.0 && sunColour != vec3(0.0) ? 1 : 0;
    for (int lamp = 0; lamp < LAMPS; ++lamp) {
        vec3 offset = lampPlaces[lamp].xyz - pixelPosition;
        bool reaches = dot(offset, offset) < lampPlaces[lamp].w * lampPlaces[lamp].w &&
                       dot(offset, surface.normal) > 0.0;
        reachingLights |= reaches ? 2 << lamp : 0;
    }
}
#else
bool nextLight(Surface surface, int next) {
    return next < 1;
}

Light takeLight(Surface surface, inout int next) {
    ++next;
    return sunlight;
}

void findLights(Surface surface) {}
#endif

#ifdef TEXTURED
in vec2 pixelUv;
in vec3 pixelOwnPosition;
in vec3 pixelOwnNormal;
uniform sampler2D materialTexture;
uniform float textureRepeats; // To the metre; 0 where the mesh says where the texture goes.

vec4 texel() {
    vec3 side = abs(pixelOwnNormal);
    vec3 own = pixelOwnPosition * textureRepeats;
    vec2 boxed = side.y >= max(side.x, side.z) ? own.xz
                 : side.x > side.z             ? -vec2(own.z * sign(pixelOwnNormal.x), own.y)
                                               : vec2(own.x * sign(pixelOwnNormal.z), -own.y);
    vec4 found = texture(materialTexture, textureRepeats > 0.0 ? boxed : pixelUv);
    return vec4(pow(found.rgb / max(found.a, 0.001), vec3(2.2)), found.a);
}
#endif

#ifdef CELLS
uniform vec3 cellGrid; // Where the view's origin is, in cells, and cells to the metre.
uniform float gridStrength;

vec2 placeInCells() {
    return cellGrid.xy + pixelPosition.xz * cellGrid.z;
}

float gridLine() {
    vec2 pixel = fwidth(placeInCells());
    vec2 away = abs(fract(placeInCells() + 0.5) - 0.5) / pixel;
    return max(1.0 - min(away.x, away.y), 0.0) * (1.0 - smoothstep(0.06, 0.2, max(pixel.x, pixel.y)));
}
#endif

#ifdef DRAPED
uniform sampler2D drape;
uniform vec2 drapeCells;
#endif

void main() {
    Surface surface = Surface(pixelColour.rgb, normalize(gl_FrontFacing ? pixelNormal : -pixelNormal),
                              normalize(eyePosition - pixelPosition), materialOpacity);
#ifdef TEXTURED
    vec4 found = texel();
    surface.colour *= found.rgb;
    surface.opacity *= materialOpacity < 1.0 ? found.a : 1.0;
#ifdef CUT_OUT
    if (found.a < 0.5) {
        discard;
    }
#endif
#endif
#ifdef CELLS
    float isFloor = step(0.2, surface.normal.y);
#ifdef DRAPED
    vec4 art = texture(drape, placeInCells() / drapeCells);
    surface.colour = mix(surface.colour, pow(art.rgb / max(art.a, 0.001), vec3(2.2)), art.a * isFloor);
#endif
    surface.colour *= 1.0 - gridStrength * gridLine() * isFloor;
#endif
    surface.colour *= pixelColour.a;
    sunlight = sunlightOn(surface);
    findLights(surface);
    vec4 shaded = shade(surface);
    // What is too bright keeps most of its hue, rather than going white.
    vec3 shown = mix(min(shaded.rgb, 1.0), shaded.rgb / max(max(shaded.r, shaded.g), max(shaded.b, 1.0)), 0.7);
    shadedPixel = vec4(pow(max(shown, 0.0), vec3(1.0 / 2.2)) * shaded.a, shaded.a);
}
