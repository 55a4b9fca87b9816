#include "project/edits/Grounding.h"
#include "project/painting/Stamps.h"
#include "widgets/common/Theme.h"
#include "widgets/level/CellPainting.h"
#include "widgets/level/LayerPainter.h"
#include "widgets/level/LevelTool.h"

#include <QPainter>

namespace sandtable {
namespace {

class PaintTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(PaintTool)

public:
    PaintTool(ToolContext& context, PaintShape shape) : LevelTool(context), m_shape(shape) {}

    void press(const Pointer& pointer) override {
        if (!context().mayEdit(canvas().sheet.layer)) {
            return;
        }
        if (canvas().sheet.layer.kind == Layer::Kind::Art && stamp() == nullptr &&
            m_shape != PaintShape::Eraser) {
            Q_EMIT session().reported(tr("Choose tiles in the palette first."));
            return;
        }
        m_terrain = scene().level().terrain;
        m_start = *session().project().levels.at(session().shownLevel());
        m_anchor = continuesLine(pointer) ? m_latest.value_or(pointer.cell) : pointer.cell;
        m_latest.reset();
        drag(pointer);
    }

    void drag(const Pointer& pointer) override {
        const Cell end = endFor(pointer);
        if (!m_start || m_latest == end || (m_latest && m_shape == PaintShape::Fill)) {
            return;
        }
        m_latest = end;
        const auto edit = [&](Project& project) { paintTo(project, end); };
        if (isFreehand()) {
            session().preview(edit);
            m_anchor = end;
        } else {
            session().previewAfresh(edit);
        }
    }

    void release() override {
        const std::array labels{tr("Paint"),        tr("Draw Line"), tr("Draw Rectangle"),
                                tr("Draw Ellipse"), tr("Draw Room"), tr("Fill"),
                                tr("Erase")};
        if (std::exchange(m_start, std::nullopt) &&
            (stamp() != nullptr || choices().terrainInk != Ink::Kind::Material)) {
            session().preview([&](Project& project) {
                followFloors(project, session().shownLevel(), m_terrain);
            });
        }
        session().commitGesture(labels[static_cast<std::size_t>(m_shape)]);
    }

    void abandon() override { m_start.reset(); }
    bool paintsCells() const override { return true; }

    Overlays overlaysAmong(const Overlays& chosen) const override {
        Overlays overlays = chosen;
        const bool isTerrain = canvas().sheet.layer.kind == Layer::Kind::Terrain;
        overlays.heights =
            chosen.heights || (isTerrain && choices().terrainInk != Ink::Kind::Material);
        overlays.navMesh = chosen.navMesh && isTerrain;
        overlays.sight = chosen.sight && isTerrain;
        return overlays;
    }

    void draw(DebugDraw& draw, const std::optional<Pointer>& hover) const override {
        if (hover) {
            const Cell end = endFor(*hover);
            drawCells(draw, dabs() || isFreehand() ? dabAt(end) : CellRect{end, end},
                      hover->height);
        }
    }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        painter.setRenderHint(QPainter::Antialiasing, false);
        paintMirrorLines(painter);
        if (!hover) {
            return;
        }
        const Cell end = endFor(*hover);
        if (m_start && !isFreehand() && m_shape != PaintShape::Fill) {
            painter.setPen(QPen(Theme::current().accent, 1));
            painter.drawRect(areaOf(CellRect::spanning(m_anchor, end)));
            paintSize(painter, CellRect::spanning(m_anchor, end));
            return;
        }
        const Cell from = !m_start && continuesLine(*hover) ? m_latest.value_or(end) : end;
        for (const Orientation& image : imagesIn(choices().mirror)) {
            paintPreview(painter, from, end, image);
        }
    }

private:
    bool isFreehand() const {
        return m_shape == PaintShape::Brush || m_shape == PaintShape::Eraser;
    }
    /// Whether a stamp is put down whole at each cell, rather than repeated inside a shape.
    bool dabs() const { return m_shape == PaintShape::Brush || m_shape == PaintShape::Line; }
    bool continuesLine(const Pointer& pointer) const {
        return isFreehand() && pointer.holds(Qt::ShiftModifier);
    }

    Canvas canvas() const {
        Canvas canvas = context().canvas();
        canvas.sheet.layer = m_shape == PaintShape::Room ? Layer() : canvas.sheet.layer;
        return canvas;
    }

    const Stamp* stamp() const {
        return m_shape == PaintShape::Eraser || m_shape == PaintShape::Room
                   ? nullptr
                   : choices().stampInUse();
    }

    /// One tile is painted as broadly as the brush is wide, and a larger stamp as it is.
    CellRect dabAt(Cell cell) const {
        const Stamp* used = stamp();
        const bool isOwnSize = used != nullptr && used->size() != Cell{1, 1};
        return brushAt(cell, isOwnSize ? used->size() : Cell{choices().size, choices().size});
    }

    /// Shift holds a line to the axes and diagonals, and a box to a square.
    Cell endFor(const Pointer& pointer) const {
        if (!m_start || isFreehand() || !pointer.holds(Qt::ShiftModifier)) {
            return pointer.cell;
        }
        const auto [across, down] = pointer.cell - m_anchor;
        const int longer = std::max(std::abs(across), std::abs(down));
        const auto along = [&](int own) {
            const bool isFlat = m_shape == PaintShape::Line && 2 * std::abs(own) < longer;
            return isFlat ? 0 : longer * (own < 0 ? -1 : 1);
        };
        return m_anchor + Cell{along(across), along(down)};
    }

    CellPatch shapeBetween(Cell from, Cell to) const {
        const int thickness = choices().isOutline ? choices().size : 0;
        switch (m_shape) {
        case PaintShape::Rectangle:
        case PaintShape::Room:
            return rectangleShape(CellRect::spanning(from, to), thickness);
        case PaintShape::Ellipse:
            return ellipseShape(CellRect::spanning(from, to), thickness);
        case PaintShape::Fill:
            return floodAt(to);
        default:
            return strokeShape(from, to, choices().size);
        }
    }

    /// Kept, since the pointer mostly stays within what it has already flooded.
    const CellPatch& floodAt(Cell seed) const {
        const Cow<Level>& level = session().project().levels.at(session().shownLevel());
        const auto holdsSeed = [&](const CellRect& span) { return span.contains(seed); };
        if (m_flooded != std::pair(level, canvas().sheet) ||
            std::ranges::none_of(m_flood, holdsSeed)) {
            const CellGrid cells = cellsOf(*level, canvas().sheet);
            const bool isTerrain = canvas().sheet.layer == Layer();
            m_flooded = {level, canvas().sheet};
            m_flood = floodShape(
                cells, isTerrain ? cells : fillBoundsOf(scene().level(), scene().storey()), seed);
        }
        return m_flood;
    }

    void paintTo(Project& project, Cell end) const {
        const Stamp* used = stamp();
        if (m_shape == PaintShape::Room) {
            paintRoom(project, canvas(), CellRect::spanning(m_anchor, end), choices().material);
        } else if (used == nullptr) {
            sandtable::paint(project, canvas(), shapeBetween(m_anchor, end),
                             m_shape == PaintShape::Eraser ? Ink() : choices().ink(project),
                             m_start ? &*m_start : nullptr);
        } else if (dabs() && used->size() != Cell{1, 1}) {
            for (const Cell cell : cellsAlong(m_anchor, end)) {
                paintStamp(project, canvas(), {dabAt(cell)}, *used, dabAt(cell).first);
            }
        } else {
            paintStamp(project, canvas(), shapeBetween(m_anchor, end), *used,
                       m_shape == PaintShape::Fill ? end : CellRect::spanning(m_anchor, end).first);
        }
    }

    QColor previewColour() const {
        const Layer layer = canvas().sheet.layer;
        if (!scene().isPickable(layer) || m_shape == PaintShape::Eraser) {
            return withAlpha(Theme::current().error, 70);
        }
        const Ink ink = choices().ink(session().project());
        if (stamp() == nullptr && layer.kind == Layer::Kind::Data) {
            return tintOf(session().project(), layer.id, ink.content);
        }
        return stamp() == nullptr && layer.kind == Layer::Kind::Terrain &&
                       ink.kind == Ink::Kind::Material
                   ? withAlpha(scene().colourOf(choices().material).lighter(125), 190)
                   : withAlpha(Theme::current().accent, 70);
    }

    void paintPreview(QPainter& painter, Cell from, Cell to, const Orientation& image) const {
        const CellGrid& ground = scene().level().terrain.cells();
        const auto mirrored = [&](const CellRect& rect) {
            return turnedRect(rect, image, {ground.width(), ground.height()});
        };
        const CellRect dab = mirrored(dabs() || isFreehand() ? dabAt(to) : CellRect{to, to});
        if (const Stamp* used = stamp(); used != nullptr && dabs()) {
            const Stamp turned = image == Orientation() ? *used : turnedStamp(*used, image);
            LayerPainter loose(painter, view(), scene());
            painter.setOpacity(0.8);
            for (const auto& [layer, cells] : targetsOf(session().project(), canvas(), turned)) {
                loose.paintLoose(layer, *cells, dab.first);
            }
        } else {
            const QColor colour = previewColour();
            const QRectF screen({}, view().size);
            for (const CellRect& span : shapeBetween(from, to)) {
                if (const QRectF area = areaOf(mirrored(span)); area.intersects(screen)) {
                    painter.fillRect(area, colour);
                }
            }
        }
        painter.setPen(QPen(Theme::current().accent, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(areaOf(dab));
    }

    void paintMirrorLines(QPainter& painter) const {
        const Mirror mirror = choices().mirror;
        const QRectF level = areaOf(scene().level().terrain.cells().bounds());
        const QPointF middle = level.center();
        painter.setPen(QPen(Theme::current().accent, 1, Qt::DashLine));
        if (mirror == Mirror::LeftRight || mirror == Mirror::FourWays) {
            painter.drawLine(QLineF(middle.x(), level.top(), middle.x(), level.bottom()));
        }
        if (mirror == Mirror::TopBottom || mirror == Mirror::FourWays) {
            painter.drawLine(QLineF(level.left(), middle.y(), level.right(), middle.y()));
        }
        if (mirror == Mirror::HalfTurn) {
            painter.drawEllipse(middle, 8, 8);
        }
    }

    PaintShape m_shape;
    std::optional<Level> m_start; ///< As the stroke under way found it.
    Terrain m_terrain;            ///< Likewise.
    Cell m_anchor;
    std::optional<Cell> m_latest;
    mutable std::pair<Cow<Level>, SheetRef> m_flooded;
    mutable CellPatch m_flood;
};

} // namespace

std::unique_ptr<LevelTool> makePaintTool(ToolContext& context, PaintShape shape) {
    return std::make_unique<PaintTool>(context, shape);
}

} // namespace sandtable
