layout(location = 0) in vec4 clipPosition;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 within;
layout(location = 3) in vec3 stroke;

out vec4 pixelColour;
out vec2 pixelWithin;
flat out vec3 pixelStroke;

void main() {
    pixelColour = colour;
    pixelWithin = within;
    pixelStroke = stroke;
    gl_Position = clipPosition;
}
