#include "widgets/scene3d/shot/SpatialDraw.h"

#include "widgets/common/Theme.h"

namespace sandtable {
namespace {

bool isConvexFromAbove(std::span<const Vec3> corners) {
    double least = 0.0;
    double most = 0.0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vec3& middle = corners[(index + 1) % corners.size()];
        const double turn = cross(onGround(middle - corners[index]),
                                  onGround(corners[(index + 2) % corners.size()] - middle));
        least = std::min(least, turn);
        most = std::max(most, turn);
    }
    return std::min(-least, most) < 1e-3;
}

} // namespace

SpatialDraw::SpatialDraw(QPainter& painter, Shot& shot)
    : DebugDraw(painter), m_shot(shot), m_camera(shot.camera), m_toClip(shot.camera.toClip()),
      m_frustum(m_toClip) {}

Box SpatialDraw::reach() const {
    Box seen{m_camera.eye(), m_camera.eye()};
    for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
        const Vec3 own(1.0, corner * Vec2(m_camera.spread, m_camera.spreadAcross()));
        seen.include(m_camera.place.toLevel(own * m_camera.furthest));
    }
    const Box level = m_shot.bounds.grown(50);
    return {glm::clamp(seen.min, level.min, level.max), glm::clamp(seen.max, level.min, level.max)};
}

double SpatialDraw::exposureAt(const Vec3& point) const {
    const Vec3 from = point + Vec3(0, 0.25, 0);
    Box solids = m_shot.bounds;
    solids.max.y = std::min(solids.max.y, m_shot.cutaway.height);
    const Stretch part = solids.partOf(from, m_camera.eye());
    const bool isHidden =
        !part.isEmpty() && shows(point, 0) &&
        m_shot.ground.terrain.clearFraction(glm::mix(from, m_camera.eye(), part.begin),
                                            glm::mix(from, m_camera.eye(), part.end)) < 1;
    return isHidden ? faint : 1.0;
}

// Drawn a little nearer than it is, so that the floor that it lies on does not hide it.
glm::dvec4 SpatialDraw::project(const Vec3& point) const {
    const double distance = std::max(glm::distance(point, m_camera.eye()), 1e-6);
    const double nearer = std::min(0.004 + (0.12 / distance), 0.2);
    return m_toClip * glm::dvec4(glm::mix(point, m_camera.eye(), nearer), 1.0);
}

std::optional<InkVertex> SpatialDraw::stroke() const {
    const QPen& pen = painter().pen();
    if (pen.style() == Qt::NoPen || painter().opacity() == 0) {
        return std::nullopt;
    }
    const double width = std::max(pen.widthF(), 1.0);
    const QList<double> dashes = pen.dashPattern();
    const double cap = pen.capStyle() == Qt::FlatCap ? 0.0 : 1.0;
    return InkVertex{.colour = inkOf(pen.color(), painter().opacity()),
                     .stroke = dashes.size() < 2
                                   ? Vec3(width / 2, 1, 1)
                                   : Vec3(0.5, dashes[0] + cap, dashes[0] + dashes[1]) * width};
}

void SpatialDraw::segment(InkVertex vertex, const Vec3& from, const Vec3& to, double& along) {
    const glm::dvec4 start = project(from);
    const glm::dvec4 change = project(to) - start;
    Stretch seen;
    for (int side = 0; side < 6; ++side) {
        const double sign = side % 2 == 0 ? 1.0 : -1.0;
        seen.keepBelow((sign * start[side / 2]) - start.w, (sign * change[side / 2]) - change.w);
    }
    if (seen.isEmpty()) {
        return;
    }
    std::array ends{start + (change * seen.begin), start + (change * seen.end)};
    for (glm::dvec4& end : ends) {
        end /= end.w;
    }
    const Vec2 half = Vec2(size().width(), size().height()) / 2.0;
    const Vec2 pixels = Vec2(ends[1] - ends[0]) * half;
    const double length = glm::length(pixels);
    if (length < 1e-3) {
        return;
    }
    const double reach = vertex.stroke.x + 0.5;
    const glm::dvec4 aside(rightOf(pixels) * (reach / length) / half, 0.0, 0.0);
    for (const auto& [end, side] :
         {std::pair(0, -1.0), {1, -1.0}, {1, 1.0}, {0, -1.0}, {1, 1.0}, {0, 1.0}}) {
        vertex.clip = ends[end] + (aside * side);
        vertex.within = Vec2(side * reach, along + (end * length));
        m_shot.ink.push_back(vertex);
    }
    along += length;
}

void SpatialDraw::lines(std::span<const Vec3> ends) {
    const std::optional<InkVertex> vertex = stroke();
    for (std::size_t index = 1; vertex && index < ends.size(); index += 2) {
        double along = 0.0;
        segment(*vertex, ends[index - 1], ends[index], along);
    }
}

void SpatialDraw::polyline(std::span<const Vec3> points) {
    const std::optional<InkVertex> vertex = stroke();
    double along = 0.0;
    for (std::size_t index = 1; vertex && index < points.size(); ++index) {
        segment(*vertex, points[index - 1], points[index], along);
    }
}

void SpatialDraw::fill(std::span<const Vec3> corners,
                       const std::function<QColor(const Vec3&)>& colourAt) {
    const double opacity = painter().opacity();
    std::array<InkVertex, 3> triangle{};
    for (std::size_t index = 0; opacity > 0 && index < corners.size(); ++index) {
        triangle[1] = triangle[2];
        triangle[index == 0 ? 0 : 2] = {project(corners[index]),
                                        inkOf(colourAt(corners[index]), opacity)};
        if (index >= 2) {
            m_shot.ink.insert(m_shot.ink.end(), triangle.begin(), triangle.end());
        }
    }
}

void SpatialDraw::polygon(std::span<const Vec3> corners) {
    if (corners.empty()) {
        return;
    }
    if (const QBrush& brush = painter().brush();
        brush.style() != Qt::NoBrush && isConvexFromAbove(corners)) {
        // A hatching becomes a wash.
        QColor colour = brush.color();
        colour.setAlphaF(colour.alphaF() * (brush.style() == Qt::SolidPattern ? 1.0F : 0.3F));
        fill(corners, [&](const Vec3&) { return colour; });
    }
    polyline(corners);
    line(corners.back(), corners.front());
}

// It hangs in the air, and tints all that is under it, so it has an edge, and is paler the more of
// the view it fills.
void SpatialDraw::fan(std::span<const Vec3> corners, double radius, const QColor& inner,
                      const QColor& outer) {
    const auto strength = static_cast<float>(
        std::clamp(glm::distance(m_camera.eye(), corners.front()) / (3 * radius), 0.12, 0.5));
    fill(corners, [&](const Vec3& corner) {
        const auto share = static_cast<float>(
            std::min(glm::distance(corner, corners.front()) / std::max(radius, 1e-6), 1.0));
        return QColor::fromRgbF(std::lerp(inner.redF(), outer.redF(), share),
                                std::lerp(inner.greenF(), outer.greenF(), share),
                                std::lerp(inner.blueF(), outer.blueF(), share),
                                strength * std::lerp(inner.alphaF(), outer.alphaF(), share));
    });
    painter().setPen(QPen(withAlpha(inner, inner.alpha() * 2 / 3), 1));
    painter().setBrush(Qt::NoBrush);
    polygon(corners);
}

void SpatialDraw::circle(const Vec3& centre, double radius) {
    if (!shows(centre, radius)) {
        return;
    }
    std::vector<Vec3> rim(
        static_cast<int>(std::clamp(4 * std::sqrt(radius * scaleAt(centre)), 8.0, 96.0)));
    for (int point = 0; point < std::ssize(rim); ++point) {
        rim[point] =
            centre + (directionOf(360.0 * point / static_cast<double>(rim.size())) * radius);
    }
    polygon(rim);
}

void SpatialDraw::block(const Block& block) {
    const std::array<Vec3, 4> under = block.footprint();
    polygon(under);
    const Vec3 up(0, block.size.y, 0);
    for (std::size_t corner = 0; block.size.y > 0 && corner < under.size(); ++corner) {
        polyline(std::array{under[corner], under[corner] + up, under[(corner + 1) % 4] + up});
    }
}

void SpatialDraw::solid(const Shape& shape, const Transform& place) {
    constexpr std::size_t mostFaces = 400;
    if (!shows(place.position, glm::length(shape.extent()) / 2)) {
        return;
    }
    if (shape.kind == ShapeKind::Sphere || shape.kind == ShapeKind::Capsule) {
        wireCapsule(shape.extent(), place);
    } else if (!shape.mesh || shape.mesh->faces().size() > mostFaces) {
        wireBox(shape.size, place);
    } else {
        std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
        for (const TriangleMesh::Face& face : shape.mesh->faces()) {
            for (std::size_t corner = 0; corner < face.size(); ++corner) {
                edges.insert(std::minmax(face[corner], face[(corner + 1) % face.size()]));
            }
        }
        for (const auto& [from, to] : edges) {
            line(place.toLevel(shape.fitted(shape.mesh->vertices()[from])),
                 place.toLevel(shape.fitted(shape.mesh->vertices()[to])));
        }
    }
}

void SpatialDraw::wireBox(const Vec3& size, const Transform& place) {
    const auto cornerAt = [&](unsigned corner) {
        return place.toLevel((Vec3(corner & 1U, (corner >> 1U) & 1U, corner >> 2U) - 0.5) * size);
    };
    std::vector<Vec3> ends;
    for (unsigned corner = 0; corner < 8; ++corner) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((corner & axis) == 0) {
                ends.insert(ends.end(), {cornerAt(corner), cornerAt(corner | axis)});
            }
        }
    }
    lines(ends);
}

void SpatialDraw::wireCapsule(const Vec3& size, const Transform& place) {
    constexpr int steps = 32;
    const double radius = size.x / 2;
    const double spine = (size.y / 2) - radius;
    std::array<std::vector<Vec3>, 4> loops;
    for (int step = 0; step <= steps; ++step) {
        const Vec2 rim = onGround(directionOf(360.0 * step / steps)) * radius;
        const double height = rim.y + std::copysign(spine, rim.y);
        loops[0].push_back(place.toLevel(Vec3(rim.x, height, 0)));
        loops[1].push_back(place.toLevel(Vec3(0, height, rim.x)));
        loops[2].push_back(place.toLevel(atHeight(rim, spine)));
        loops[3].push_back(place.toLevel(atHeight(rim, -spine)));
    }
    for (std::vector<Vec3>& loop : std::span(loops).first(spine > 0 ? 4 : 3)) {
        loop.push_back(loop.front());
        polyline(loop);
    }
}

} // namespace sandtable
