#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// One way of drawing a surface, which render materials choose. It is plain data, so that files,
/// the inspector and the reference know it without OpenGL. The editor's 3D view runs it.
struct RenderPass {
    /// In the order in which they are drawn.
    enum class Stage : std::uint8_t {
        Shadow,  ///< From each light, into its map of depths.
        Hidden,  ///< Only where something else is in front.
        Shading, ///< The surface itself. A material has exactly one.
        Hull     ///< The faces that look away.
    };

    /// Each of its fields is a uniform of that name, which no other pass may have.
    TypeDescriptor descriptor;
    Stage stage = Stage::Shading;
    bool isUsual = false; ///< Whether a new material has it.
    // GLSL, after resources/shaders/surface.vert and surface.frag, which say what it can use.
    std::string_view place = "vec4 place(vec3 at, vec3 outward) { return toClip * vec4(at, 1.0); }";
    std::string_view shade;
};

/// One for each file in passes/. The build writes this.
std::vector<RenderPass> describeRenderPasses();

} // namespace sandtable
