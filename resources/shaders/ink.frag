// InkVertex says what these mean.
in vec4 pixelColour;
in vec2 pixelWithin;
flat in vec3 pixelStroke;
out vec4 shadedPixel;

void main() {
    float line = clamp(pixelStroke.x + 0.5 - abs(pixelWithin.x), 0.0, 1.0) *
                 step(mod(pixelWithin.y, pixelStroke.z), pixelStroke.y);
    float disc = max(1.0 - dot(pixelWithin, pixelWithin), 0.0);
    shadedPixel = pixelColour * (pixelStroke.x > 0.0 ? line : disc * disc);
}
