#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"
#include "widgets/level/CellPainting.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/MarkupPainter.h"
#include "widgets/level/PassagePainter.h"
#include "widgets/level/draw/FlatDraw.h"
#include "widgets/level/paths/PathTester.h"

#include <QCoreApplication>
#include <QPainter>

namespace sandtable {
namespace {

constexpr double endRadius = 8;

class PathTestTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(PathTestTool)

public:
    PathTestTool(ToolContext& context, PathTester& tester) : LevelTool(context), m_tester(tester) {}

    void press(const Pointer& pointer) override {
        const auto gapTo = [&](const Vec3& end) {
            return m_tester.hasEnds() ? QLineF(view().toScreen(end), pointer.pixel).length() : 1e9;
        };
        const PathRequest& request = m_tester.request();
        m_movesStart = gapTo(request.from) < std::min(gapTo(request.to), endRadius + 3);
        if (!m_movesStart && gapTo(request.to) >= endRadius + 3) {
            // After a click that set only the start, this one sets the goal.
            const bool awaitsGoal = m_tester.hasEnds() && request.from == request.to;
            m_tester.setEnds(awaitsGoal ? Vec3(request.from) : placeOf(pointer), placeOf(pointer));
        }
        m_pressed = pointer.pixel;
        m_moved = false;
    }

    void drag(const Pointer& pointer) override {
        m_moved = m_moved || hasLeft(m_pressed, pointer);
        if (const PathRequest request = m_tester.request(); m_moved) {
            m_tester.setEnds(m_movesStart ? placeOf(pointer) : request.from,
                             m_movesStart ? request.to : placeOf(pointer));
        }
    }

    void paintUnder(QPainter& painter) const override {
        const PathTester::Answer* answer = m_tester.answer();
        if (answer == nullptr) {
            return;
        }
        FlatDraw draw(painter, view(), scene());
        MarkupPainter(draw, scene()).paintWaypoints(answer->generated, {}, false);
        if (answer->request.space == PathSpace::Grid) {
            painter.setRenderHint(QPainter::Antialiasing, false);
            paintVisitedCells(painter, answer->trace);
        } else {
            paintVisitedNodes(painter, answer->trace);
        }
    }

    void draw(DebugDraw& draw, const std::optional<Pointer>& /*hover*/) const override {
        if (const PathTester::Answer* answer = m_tester.answer()) {
            if (!draw.isFlat()) {
                MarkupPainter(draw, scene()).paintWaypoints(answer->generated, {}, false);
                drawVisits(draw, answer->trace);
            }
            m_tester.step() == m_tester.steps() ? paintPath(draw, *answer)
                                                : paintLatestNode(draw, answer->trace);
        }
        if (m_tester.hasEnds()) {
            paintEnd(draw, m_tester.request().from, tr("A"), Theme::dark().success);
            paintEnd(draw, m_tester.request().to, tr("B"), Theme::dark().accent);
        }
    }

    Overlays overlaysAmong(const Overlays& chosen) const override {
        const PathSpace space = m_tester.request().space;
        return {.navMesh = chosen.navMesh && space == PathSpace::NavMesh,
                .sight = false,
                .routes = false,
                .waypoints = space == PathSpace::Waypoints,
                .references = false,
                .grid = chosen.grid,
                .heights = chosen.heights};
    }

    Legend legend() const override {
        return m_tester.steps() == 0 ? Legend()
                                     : Legend{{Theme::current().open, tr("Open")},
                                              {Theme::current().closed, tr("Closed")}};
    }

private:
    /// Not on the half cells that other tools snap to: those lie on the lines between cells.
    static Vec3 placeOf(const Pointer& pointer) { return atHeight(pointer.ground, pointer.height); }

    /// Transparent for one that is not open yet.
    QColor colourOf(const SearchTrace::Visit& visit) const {
        if (visit.opened > m_tester.step()) {
            return Qt::transparent;
        }
        return visit.closed <= m_tester.step() ? Theme::current().closed : Theme::current().open;
    }

    /// The latest of them, if they are many.
    void drawVisits(DebugDraw& draw, const SearchTrace& trace) const {
        int room = 8000;
        draw.painter().setPen(Qt::NoPen);
        for (const SearchTrace::Visit& visit : trace.visits | std::views::reverse) {
            if (visit.opened <= m_tester.step() && isInView(draw, visit.at, 1) && --room > 0) {
                draw.painter().setBrush(colourOf(visit));
                draw.circle(visit.at, std::max(0.12, 2.5 / draw.scaleAt(visit.at)));
            }
        }
    }

    void paintVisitedCells(QPainter& painter, const SearchTrace& trace) const {
        const Terrain& terrain = context().scene.level().terrain;
        const CellRect cells = terrain.cells().clipped(cellsInView(view(), terrain.cellSize()));
        if (cells.isEmpty()) {
            return;
        }
        const int stride = std::max(1, static_cast<int>(1 / (view().scale * terrain.cellSize())));
        QImage image(((cells.last.column - cells.first.column) / stride) + 1,
                     ((cells.last.row - cells.first.row) / stride) + 1, QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        for (const SearchTrace::Visit& visit : trace.visits) {
            const Cell cell = terrain.cellAt(onGround(visit.at));
            const QPoint offset(cell.column - cells.first.column, cell.row - cells.first.row);
            const QPoint pixel(offset.x() / stride, offset.y() / stride);
            if (visit.opened <= m_tester.step() && std::min(offset.x(), offset.y()) >= 0 &&
                image.valid(pixel) && context().scene.isOnStorey(visit.at.y)) {
                image.setPixel(
                    pixel,
                    withAlpha(colourOf(visit), visit.closed <= m_tester.step() ? 95 : 170).rgba());
            }
        }
        painter.drawImage(view().toScreen(cells, terrain.cellSize()), image);
    }

    void paintVisitedNodes(QPainter& painter, const SearchTrace& trace) const {
        constexpr qsizetype mostInDetail = 3000;
        QList<QLineF> tree;
        std::array<QPolygonF, 2> points; // Open, closed.
        for (const SearchTrace::Visit& visit : trace.visits) {
            if (visit.opened <= m_tester.step() && view().shows(onGround(visit.at), 1)) {
                const bool isClosed = visit.closed <= m_tester.step();
                points[isClosed ? 1 : 0] << view().toScreen(visit.at);
                if (isClosed) {
                    tree << QLineF(view().toScreen(visit.from), view().toScreen(visit.at));
                }
            }
        }
        const bool inDetail = tree.size() < mostInDetail;
        painter.setRenderHint(QPainter::Antialiasing, inDetail);
        painter.setPen(QPen(withAlpha(Theme::current().closed, 150), 0));
        painter.drawLines(inDetail ? tree : QList<QLineF>());
        for (const bool isClosed : {true, false}) {
            painter.setPen(QPen(isClosed ? Theme::current().closed : Theme::current().open,
                                inDetail ? 6 : 2, Qt::SolidLine,
                                inDetail ? Qt::RoundCap : Qt::SquareCap));
            painter.drawPoints(points[isClosed ? 1 : 0]);
        }
    }

    void paintLatestNode(DebugDraw& draw, const SearchTrace& trace) const {
        const auto latest =
            std::ranges::find(trace.visits, m_tester.step(), &SearchTrace::Visit::closed);
        if (latest != trace.visits.end()) {
            draw.painter().setPen(QPen(Qt::white, 2));
            draw.dot(latest->at, 6);
        }
    }

    static void paintPath(DebugDraw& draw, const PathTester::Answer& answer) {
        QPainter& painter = draw.painter();
        const Path& path = answer.path;
        if (path.status != PathStatus::Complete) {
            painter.setPen(QPen(Theme::current().alert, 1.5, Qt::DashLine));
            draw.line(path.points.empty() ? answer.request.from : path.points.back(),
                      answer.request.to);
        }
        std::vector<Vec3> walked;
        painter.setPen(QPen(Theme::current().path, 2.5, Qt::DotLine, Qt::RoundCap));
        for (std::size_t index = 1; index < path.points.size(); ++index) {
            const Vec3& from = path.points[index - 1];
            const Vec3& to = path.points[index];
            if (const auto link = std::ranges::find(path.links, index, &PathLink::end);
                link != path.links.end()) {
                draw.polyline(curveOfLink(
                    draw,
                    {.from = from, .to = to, .kind = link->kind, .crossing = link->crossing}));
            } else {
                walked.insert(walked.end(), {from, to});
            }
        }
        painter.setPen(QPen(QColor(0, 0, 0, 140), 5, Qt::SolidLine, Qt::RoundCap));
        draw.lines(walked);
        painter.setPen(QPen(Theme::current().path, 2.5, Qt::SolidLine, Qt::RoundCap));
        draw.lines(walked);
    }

    static void paintEnd(DebugDraw& draw, const Vec3& end, const QString& letter,
                         const QColor& colour) {
        QPainter& painter = draw.painter();
        const QPointF centre = draw.toScreen(end);
        QFont bold = painter.font();
        bold.setPixelSize(10);
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(QPen(Qt::white, 1.5));
        painter.setBrush(colour);
        painter.drawEllipse(centre, endRadius, endRadius);
        painter.setPen(Theme::dark().canvas);
        painter.drawText(QRectF(centre - QPointF(10, 10), QSizeF(20, 20)), Qt::AlignCenter, letter);
    }

    PathTester& m_tester;
    QPointF m_pressed;
    bool m_movesStart = false;
    bool m_moved = false;
};

} // namespace

std::unique_ptr<LevelTool> makePathTestTool(ToolContext& context, PathTester& tester) {
    return std::make_unique<PathTestTool>(context, tester);
}

} // namespace sandtable
