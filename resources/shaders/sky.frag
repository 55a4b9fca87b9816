in vec3 pixelRay;
out vec4 shadedPixel;

uniform vec3 horizon;
uniform vec3 zenith;
uniform vec3 nadir;
uniform sampler2D panorama;

void main() {
    vec3 way = normalize(pixelRay);
#ifdef TEXTURED
    vec2 turns = vec2(atan(way.z, way.x) / 6.2831853 + 0.5, acos(way.y) / 3.1415927);
    // A level that is worked out would jump where the picture's ends meet.
    shadedPixel = vec4(textureLod(panorama, vec2(turns.x, clamp(turns.y, 0.002, 0.998)), 0.0).rgb, 1.0);
#else
    float high = 1.0 - abs(way.y);
    shadedPixel = vec4(mix(way.y > 0.0 ? zenith : nadir, horizon, high * high), 1.0);
#endif
}
