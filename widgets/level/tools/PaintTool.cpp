#include "project/compile/Resolve.h"
#include "project/edits/LevelEdits.h"
#include "widgets/common/Theme.h"
#include "widgets/level/LevelTool.h"

#include <QCoreApplication>
#include <QPainter>

namespace sandtable {
namespace {

class PaintTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(PaintTool)

public:
    PaintTool(ToolContext& context, PaintShape shape) : LevelTool(context), m_shape(shape) {}

    void press(const Pointer& pointer) override {
        m_anchor = pointer.cell;
        m_painting = true;
        drag(pointer);
    }

    void drag(const Pointer& pointer) override {
        const auto edit = [&](Project& project) {
            CellGrid& cells = project.levels.at(session().shownLevel())
                                  .edit()
                                  .cellsOf(context().scene.storey().id());
            const CellRect rect = CellRect::spanning(m_anchor, pointer.cell);
            if (m_shape == PaintShape::Room) {
                paintRoom(cells, rect, roomMaterial(false), roomMaterial(true));
            } else if (m_shape == PaintShape::Rectangle) {
                cells.fill(rect, context().material);
            } else {
                paintLine(cells, m_anchor, pointer.cell,
                          m_shape == PaintShape::Eraser ? Id() : context().material);
            }
        };
        if (isFreehand()) {
            session().preview(edit);
            m_anchor = pointer.cell;
        } else {
            session().previewAfresh(edit);
        }
    }

    void release() override {
        m_painting = false;
        session().commitGesture(m_shape == PaintShape::Eraser ? tr("Erase") : tr("Paint"));
    }

    void abandon() override { m_painting = false; }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        if (!hover) {
            return;
        }
        const CellRect cells = CellRect::spanning(m_painting ? m_anchor : hover->cell, hover->cell);
        const QRectF area =
            context().view.toScreen(cells, context().scene.level().terrain.cellSize());
        painter.setPen(QPen(Theme::current().accent, 1.5));
        painter.setBrush(withAlpha(Theme::current().accent, m_painting ? 0 : 60));
        painter.drawRect(area);
        if (m_painting && !isFreehand()) {
            painter.setPen(Theme::current().text);
            painter.drawText(area.topLeft() - QPointF(0, 5),
                             tr("%1 × %2")
                                 .arg(cells.last.column - cells.first.column + 1)
                                 .arg(cells.last.row - cells.first.row + 1));
        }
    }

private:
    bool isFreehand() const {
        return m_shape == PaintShape::Brush || m_shape == PaintShape::Eraser;
    }

    /// The chosen material if it suits that part of a room, or else the plainest one that does.
    Id roomMaterial(bool forWalls) const {
        const std::vector<Record> materials =
            resolveTable(session().project(), ObjectKind::Material);
        const auto suits = [&](const Record& material) {
            return Material::from(material.fields).blocksMovement == forWalls;
        };
        for (Id id : {context().material, Id(forWalls ? "wall" : "floor")}) {
            if (const auto index = indexOfId(materials, id); index && suits(materials[*index])) {
                return id;
            }
        }
        const auto first = std::ranges::find_if(materials, suits);
        return first != materials.end() ? first->id : context().material;
    }

    PaintShape m_shape;
    Cell m_anchor;
    bool m_painting = false;
};

} // namespace

std::unique_ptr<LevelTool> makePaintTool(ToolContext& context, PaintShape shape) {
    return std::make_unique<PaintTool>(context, shape);
}

} // namespace sandtable
