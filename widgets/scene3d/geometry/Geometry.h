#pragma once

#include "base/Shapes.h"

#include <memory>
#include <vector>

namespace sandtable {

/// As resources/shaders/surface.vert reads it.
struct Vertex {
    using Direction = std::array<std::int8_t, 4>;

    glm::vec3 position{};
    Direction normal{};
    Direction outward{}; ///< The same on both sides of an edge, so that an outline does not split.
    glm::vec2 uv{};
    std::array<std::uint8_t, 4> colour{255, 255, 255, 255}; ///< The last darkens it, tinted or not.
    std::array<std::uint16_t, 4> joints{};
    std::array<std::uint8_t, 4> weights{};

    bool operator==(const Vertex&) const = default;

    /// Of any length. One of none leads up.
    static Direction packed(const Vec3& direction) {
        const double length = glm::length(direction);
        const Vec3 whole = length > 0 ? glm::round(direction * (127 / length)) : Vec3(0, 127, 0);
        return {static_cast<std::int8_t>(whole.x), static_cast<std::int8_t>(whole.y),
                static_cast<std::int8_t>(whole.z), 0};
    }
};

/// Triangles to draw.
struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    Box bounds;
    bool hasUvs = false;

    std::uint32_t add(const Vertex& vertex) {
        vertices.push_back(vertex);
        bounds.include(Vec3(vertex.position));
        return static_cast<std::uint32_t>(vertices.size() - 1);
    }
    /// Counter-clockwise, seen from its front.
    void addQuad(const std::array<Vertex, 4>& corners) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const Vertex& corner : corners) {
            add(corner);
        }
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
};
using GeometryPointer = std::shared_ptr<const Geometry>;

} // namespace sandtable
