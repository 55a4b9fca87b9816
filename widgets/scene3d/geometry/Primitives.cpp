#include "widgets/scene3d/geometry/Primitives.h"

#include <span>

namespace sandtable {
namespace {

void addCuboid(Geometry& geometry, const Vec3& middle, const Vec3& size, std::uint8_t shade) {
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const double sign = face % 2 == 0 ? 1.0 : -1.0;
        Vec3 normal(0.0);
        normal[axis] = sign;
        std::array<Vertex, 4> corners{};
        for (int corner = 0; corner < 4; ++corner) {
            Vec3 side = normal;
            side[(axis + 1) % 3] = corner == 1 || corner == 2 ? sign : -sign;
            side[(axis + 2) % 3] = corner < 2 ? -1 : 1;
            corners[corner] = {.position = middle + (side * size / 2.0),
                               .normal = Vertex::packed(normal),
                               .outward = Vertex::packed(side),
                               .colour = {255, 255, 255, shade}};
        }
        geometry.addQuad(corners);
    }
}

/// Turns an outline of radii and heights, from the bottom up, about the upright axis.
void addTurned(Geometry& geometry, std::span<const Vec2> outline, int sides) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    for (std::size_t ring = 0; ring < outline.size(); ++ring) {
        const Vec2& point = outline[ring];
        const Vec2 before = ring > 0 ? outline[ring - 1] : outline[1] * Vec2(-1, 1);
        const Vec2 after = ring + 1 < outline.size() ? outline[ring + 1] : before * Vec2(-1, 1);
        const Vec2 along = glm::normalize(after - point) + glm::normalize(point - before);
        for (int side = 0; side < sides; ++side) {
            const Vec3 out = directionOf(360.0 * side / sides);
            const Vertex::Direction normal = Vertex::packed((out * along.y) - Vec3(0, along.x, 0));
            geometry.add({(out * point.x) + Vec3(0, point.y, 0), normal, normal});
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < outline.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            const std::uint32_t here = first + (ring * sides) + side;
            const std::uint32_t next = first + (ring * sides) + ((side + 1) % sides);
            if (outline[ring].x > 0) {
                geometry.indices.insert(geometry.indices.end(), {here, next, next + sides});
            }
            if (outline[ring + 1].x > 0) {
                geometry.indices.insert(geometry.indices.end(), {here, next + sides, here + sides});
            }
        }
    }
}

void addEllipsoid(Geometry& geometry, double middle, const Vec2& radii, int sides) {
    const int rings = std::max(sides / 2, 2);
    std::vector<Vec2> outline(rings + 1);
    for (int ring = 0; ring <= rings; ++ring) {
        const double angle = glm::radians(180.0 * ring / rings);
        outline[ring] = {ring % rings == 0 ? 0.0 : std::sin(angle) * radii.x,
                         middle - (std::cos(angle) * radii.y)};
    }
    addTurned(geometry, outline, sides);
}

/// A playing piece: a body, a head, and a dark visor on the side that it faces.
Geometry makeCharacter(int detail) {
    Geometry geometry;
    if (detail == 2) {
        addTurned(geometry, std::to_array<Vec2>({{0, -0.5}, {0.6, 0.1}, {0, 0.5}}), 4);
        return geometry;
    }
    if (detail == 1) {
        addTurned(geometry, std::to_array<Vec2>({{0, -0.5}, {0.34, -0.5}, {0.5, 0.14}, {0, 0.27}}),
                  6);
    } else {
        addTurned(geometry,
                  std::to_array<Vec2>({{0, -0.5},
                                       {0.3, -0.5},
                                       {0.34, -0.48},
                                       {0.4, -0.2},
                                       {0.5, 0.08},
                                       {0.48, 0.15},
                                       {0.36, 0.21},
                                       {0, 0.25}}),
                  16);
    }
    addEllipsoid(geometry, 0.365, {0.345, 0.135}, detail == 0 ? 16 : 6);
    addCuboid(geometry, {0.27, 0.38, 0}, {0.32, 0.06, 0.44}, 14);
    return geometry;
}

} // namespace

Details primitiveOf(Form form) {
    constexpr std::array sphereSides{32, 10, 6};
    Details details;
    for (int detail = 0; detail < std::ssize(details); ++detail) {
        Geometry geometry;
        if (form == Form::Character) {
            geometry = makeCharacter(detail);
        } else if (form == Form::Sphere) {
            addEllipsoid(geometry, 0, Vec2(0.5), sphereSides[detail]);
        } else {
            addCuboid(geometry, Vec3(0.0), Vec3(1.0), 255);
        }
        details[detail] = std::make_shared<const Geometry>(std::move(geometry));
    }
    return details;
}

} // namespace sandtable
