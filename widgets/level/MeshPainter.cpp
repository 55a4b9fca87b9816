#include "widgets/level/MeshPainter.h"

#include <QPainter>

namespace sandtable {
namespace {

QRectF ownFootprint(const TriangleMesh& mesh) {
    const Box& box = mesh.bounds();
    const double margin = 0.01 * glm::length(box.max - box.min);
    return QRectF(QPointF(box.min.x, box.min.z), QPointF(box.max.x, box.max.z))
        .adjusted(-margin, -margin, margin, margin);
}

/// Higher is lighter, and a wall is a line. Ceilings are left out, so that rooms can be seen into.
QImage pictureOf(const TriangleMesh& mesh, const QColor& colour) {
    constexpr std::size_t mostDrawn = 100'000;
    const auto normalOf = [](const Triangle& face) {
        return glm::cross(face[1] - face[0], face[2] - face[0]);
    };
    const auto heightOf = [](const Triangle& face) {
        return (face[0].y + face[1].y + face[2].y) / 3;
    };
    std::vector<Triangle> faces;
    for (const TriangleMesh::Face& face : mesh.faces()) {
        if (const Vec3 normal = normalOf(mesh.triangle(face));
            normal.y > -0.1 * glm::length(normal)) {
            faces.push_back(mesh.triangle(face));
        }
    }
    if (faces.size() > mostDrawn) {
        std::ranges::nth_element(faces, faces.begin() + mostDrawn, std::greater(),
                                 [&](const Triangle& face) { return normalOf(face).y; });
        faces.resize(mostDrawn);
    }
    std::ranges::sort(faces, {}, heightOf);

    const QRectF area = ownFootprint(mesh);
    const double scale =
        (faces.size() < 500 ? 512 : 2048) / std::max({area.width(), area.height(), 1e-9});
    QImage image((area.size() * scale).toSize().expandedTo({1, 1}),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.scale(scale, scale);
    painter.translate(-area.topLeft());
    const Box& box = mesh.bounds();
    for (const Triangle& face : faces) {
        const double level = glm::normalize(normalOf(face)).y;
        const double lift = (heightOf(face) - box.min.y) / std::max(box.max.y - box.min.y, 1e-9);
        const QColor shade =
            colour.lighter(static_cast<int>((70 + (60 * lift)) * (0.6 + (0.4 * level))));
        painter.setBrush(shade);
        painter.setPen(level < 0.1 ? QPen(colour.lighter(150), 2 / scale) : QPen(Qt::NoPen));
        painter.drawConvexPolygon(
            QPolygonF{{face[0].x, face[0].z}, {face[1].x, face[1].z}, {face[2].x, face[2].z}});
    }
    return image;
}

} // namespace

void MeshPainter::paint(QPainter& painter, const Viewport& view, const LevelScene& scene) {
    decltype(m_pictures) inUse;
    for (const PlacedMesh& mesh : scene.level().terrain.meshes()) {
        const std::pair key(mesh.geometry, QRgb{mesh.material.colour});
        QImage& picture = m_pictures[key];
        if (picture.isNull()) {
            picture = pictureOf(*mesh.geometry, mesh.material.colour);
        }
        inUse.emplace(key, picture);
        painter.save();
        const double elevation = scene.storey().elevation();
        const bool reachesStorey =
            scene.isOnStorey(std::clamp(elevation, mesh.bounds.min.y, mesh.bounds.max.y));
        painter.setOpacity(reachesStorey ? 1.0 : 0.4);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.translate(view.toScreen(mesh.place.position));
        painter.rotate(-facingOf(mesh.place.forward));
        painter.scale(view.scale * mesh.scale, view.scale * mesh.scale);
        painter.drawImage(ownFootprint(*mesh.geometry), picture);
        painter.restore();
    }
    m_pictures = std::move(inUse);
}

} // namespace sandtable
