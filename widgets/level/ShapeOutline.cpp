#include "widgets/level/ShapeOutline.h"

#include <QPainterPathStroker>

namespace sandtable {
namespace {

QPolygonF hullOf(std::vector<Vec2> points, const Viewport& view) {
    std::ranges::sort(points, {}, [](const Vec2& point) { return std::pair(point.x, point.y); });
    QPolygonF outline;
    for (int half = 0; half < 2; ++half) {
        std::vector<Vec2> chain;
        for (const Vec2& point : points) {
            while (chain.size() > 1 &&
                   cross(chain.back() - chain[chain.size() - 2], point - chain.back()) <= 0) {
                chain.pop_back();
            }
            chain.push_back(point);
        }
        for (const Vec2& point : chain) {
            outline << view.toScreen(point);
        }
        std::ranges::reverse(points);
    }
    return outline;
}

std::vector<Vec2> cornersFromAbove(const Shape& shape, const Transform& place) {
    std::vector<Vec2> points;
    if (shape.mesh) {
        constexpr std::size_t mostVertices = 2000;
        const std::vector<Vec3>& vertices = shape.mesh->vertices();
        for (std::size_t index = 0; index < vertices.size();
             index += 1 + (vertices.size() / mostVertices)) {
            points.push_back(onGround(place.toLevel(shape.fitted(vertices[index]))));
        }
        return points;
    }
    for (unsigned corner = 0; corner < 8; ++corner) {
        const Vec3 side(corner & 1U, (corner >> 1U) & 1U, corner >> 2U);
        points.push_back(onGround(place.toLevel((side - 0.5) * shape.size)));
    }
    return points;
}

QPainterPath facesFromAbove(const Viewport& view, const Shape& shape, const Transform& place) {
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    for (const TriangleMesh::Face& face : shape.mesh->faces()) {
        std::array<Vec2, 3> corners{};
        std::ranges::transform(
            shape.mesh->triangle(face), corners.begin(),
            [&](const Vec3& vertex) { return onGround(place.toLevel(shape.fitted(vertex))); });
        // All the same way round, so that none cancels another.
        const double area = cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (std::abs(area) > 1e-6) {
            path.addPolygon({view.toScreen(corners[0]), view.toScreen(corners[area > 0 ? 1 : 2]),
                             view.toScreen(corners[area > 0 ? 2 : 1])});
            path.closeSubpath();
        }
    }
    return path.simplified();
}

} // namespace

QPainterPath outlineOf(const Viewport& view, const Shape& shape, const Transform& place) {
    constexpr std::size_t mostFaces = 200;
    QPainterPath path;
    if (shape.kind == ShapeKind::Mesh && shape.mesh && shape.mesh->faces().size() <= mostFaces) {
        return facesFromAbove(view, shape, place);
    }
    if (shape.kind != ShapeKind::Sphere && shape.kind != ShapeKind::Capsule) {
        path.addPolygon(hullOf(cornersFromAbove(shape, place), view));
        path.closeSubpath();
        return path;
    }
    const double radius = shape.size.x * view.scale / 2;
    const Vec3 end(0.0, (shape.extent().y - shape.size.x) / 2, 0.0);
    const QLineF spine(view.toScreen(place.toLevel(end)), view.toScreen(place.toLevel(-end)));
    if (spine.length() < 0.5) {
        path.addEllipse(spine.center(), radius, radius);
        return path;
    }
    path.moveTo(spine.p1());
    path.lineTo(spine.p2());
    return QPainterPathStroker(QPen(Qt::black, 2 * radius, Qt::SolidLine, Qt::RoundCap))
        .createStroke(path)
        .simplified();
}

QPolygonF topFaceOf(const Viewport& view, const Vec3& size, const Transform& place) {
    const glm::dmat3 axes = glm::mat3_cast(place.rotation);
    const int up =
        std::ranges::max({0, 1, 2}, {}, [&](int axis) { return std::abs(axes[axis].y); });
    const auto half = [&](int axis) { return axes[axis % 3] * size[axis % 3] / 2.0; };
    const Vec3 middle = place.position + (half(up) * (axes[up].y > 0 ? 1.0 : -1.0));
    QPolygonF face;
    for (const Vec2& side : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
        face << view.toScreen(middle + (half(up + 1) * side.x) + (half(up + 2) * side.y));
    }
    return face;
}

} // namespace sandtable
