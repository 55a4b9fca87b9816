uniform mat3 toRay;
out vec3 pixelRay;

// One triangle that covers the view, behind everything.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    pixelRay = toRay * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
