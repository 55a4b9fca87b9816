#include "widgets/level/NavMeshPainter.h"

#include "widgets/common/Theme.h"

#include <numeric>

namespace sandtable {
namespace {

constexpr double doorwayBadge = 7;

std::span<const ClosedDoorway> doorwaysOf(const LevelScene& scene) {
    return scene.survey() != nullptr ? std::span(scene.survey()->doorways.doorways)
                                     : std::span<const ClosedDoorway>();
}

} // namespace

// The largest keeps the usual colour, so that what is cut off from it stands out.
void NavMeshPainter::colourIslands(const NavMeshPointer& mesh) {
    m_mesh = mesh;
    const Islands& islands = mesh->islands();
    std::vector<double> areas(islands.count(), -1.0); // Stays negative under a closed door.
    for (PolygonIndex index = 0; index < mesh->polygons().size(); ++index) {
        if (const NavMesh::Polygon& polygon = mesh->polygon(index); !polygon.isClosed) {
            areas[islands.of(index)] =
                std::max(areas[islands.of(index)], 0.0) + polygon.groundArea();
        }
    }
    std::vector<std::size_t> bySize(areas.size());
    std::iota(bySize.begin(), bySize.end(), 0);
    std::ranges::stable_sort(bySize, std::greater(),
                             [&](std::size_t island) { return areas[island]; });
    const Theme& theme = Theme::current();
    m_colours.assign(areas.size(), theme.alert);
    m_islandCount =
        static_cast<int>(std::ranges::count_if(areas, [](double area) { return area >= 0; }));
    for (int rank = 0; rank < m_islandCount; ++rank) {
        m_colours[bySize[rank]] =
            rank == 0 ? theme.navMesh : theme.islands[(rank - 1) % theme.islands.size()];
    }
}

bool NavMeshPainter::paint(DebugDraw& draw, const LevelScene& scene) {
    constexpr std::size_t mostPolygons = 8000;
    const NavMeshPointer mesh = scene.navMesh();
    if (!mesh) {
        m_islandCount = 0;
        return true;
    }
    if (mesh != m_mesh) {
        colourIslands(mesh);
    }
    std::vector<PolygonIndex> inView;
    const Box reach = draw.reach();
    mesh->forEachPolygonNear(onGround(reach.min), onGround(reach.max), [&](PolygonIndex polygon) {
        if (inView.size() <= mostPolygons &&
            draw.shows(mesh->polygon(polygon).centre(), mesh->settings().tileSize())) {
            inView.push_back(polygon);
        }
    });
    if (inView.size() > mostPolygons) {
        return false;
    }
    QPainter& painter = draw.painter();
    // Antialiased fills would show a seam along every shared edge.
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    std::map<QRgb, std::vector<Vec3>> lines;
    const auto addLine = [&](const QColor& colour, const Vec3& from, const Vec3& to) {
        std::vector<Vec3>& ends = lines[colour.rgba()];
        ends.insert(ends.end(), {from, to});
    };
    for (const PolygonIndex index : inView) {
        const NavMesh::Polygon& polygon = mesh->polygon(index);
        if (!draw.isPresent(polygon.centre().y)) {
            continue;
        }
        const QColor& colour = m_colours[mesh->islands().of(index)];
        std::array<Vec3, NavPolygon::maxCorners> corners{};
        for (int corner = 0; corner < polygon.shape->corners; ++corner) {
            corners[corner] = polygon.corner(corner);
        }
        painter.setBrush(withAlpha(colour, colour == Theme::current().navMesh ? 20 : 48));
        draw.polygon(std::span(corners).first(polygon.shape->corners));
        for (const auto& [from, to] : mesh->wallsOf(index)) {
            addLine(withAlpha(colour, 140), polygon.lift(from), polygon.lift(to));
        }
        for (const Portal& portal : mesh->portalsOf(index)) {
            addLine(withAlpha(colour, 16), polygon.lift(portal.left), polygon.lift(portal.right));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [colour, ends] : lines) {
        painter.setPen(QPen(QColor::fromRgba(colour), 0));
        draw.lines(ends);
    }
    return true;
}

void paintDoorways(DebugDraw& draw, const LevelScene& scene) {
    QPainter& painter = draw.painter();
    painter.save();
    for (const ClosedDoorway& doorway : doorwaysOf(scene)) {
        const QColor colour =
            doorway.isRounding() ? Theme::current().rounding : Theme::current().alert;
        const QPointF centre = draw.toScreen(doorway.place);
        const Vec3 across = atHeight(doorway.across, 0);
        draw.fadeFor(doorway.place.y);
        painter.setPen(QPen(colour, 3, Qt::SolidLine, Qt::RoundCap));
        draw.line(doorway.place - across, doorway.place + across);
        painter.setPen(QPen(colour.darker(300), 1));
        painter.setBrush(colour);
        painter.drawEllipse(centre, doorwayBadge, doorwayBadge);
        // An exclamation mark for what can be mended, and a bar for no entry.
        painter.setPen(QPen(colour.darker(500), 2, Qt::SolidLine, Qt::RoundCap));
        if (doorway.isRounding()) {
            painter.drawLine(centre - QPointF(0, 3.5), centre + QPointF(0, 0.5));
            painter.drawPoint(centre + QPointF(0, 3.7));
        } else {
            painter.drawLine(centre - QPointF(3.5, 0), centre + QPointF(3.5, 0));
        }
    }
    painter.restore();
}

const ClosedDoorway* doorwayAt(const Viewport& view, const LevelScene& scene,
                               const QPointF& pixel) {
    for (const ClosedDoorway& doorway : doorwaysOf(scene)) {
        if (QLineF(view.toScreen(doorway.place), pixel).length() <= doorwayBadge + 3) {
            return &doorway;
        }
    }
    return nullptr;
}

} // namespace sandtable
