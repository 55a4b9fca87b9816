#include "project/painting/Stamps.h"
#include "widgets/common/Theme.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"

#include <QPainter>

namespace sandtable {
namespace {

class CellSelectTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(CellSelectTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        const std::optional<CellRect> selected = choices().selectedCells;
        const bool isInside = selected && selected->contains(pointer.cell);
        m_lifted = isInside && context().mayEdit(choices().layer) ? selected : std::nullopt;
        m_pressed = pointer;
        m_isDragging = true;
        m_moved = false;
        // So that Delete and the arrows have one meaning.
        session().select(std::nullopt);
    }

    void drag(const Pointer& pointer) override {
        m_moved = m_moved || hasLeft(m_pressed.pixel, pointer);
        if (!m_lifted) {
            select(m_moved ? std::optional(CellRect::spanning(m_pressed.cell, pointer.cell))
                           : std::nullopt);
            return;
        }
        const CellRect lifted = *m_lifted;
        const Cell offset = pointer.cell - m_pressed.cell;
        m_copies = pointer.holds(Qt::ControlModifier);
        session().previewAfresh([&](Project& project) {
            moveCells(project, context().canvas(), lifted, offset, m_copies);
        });
        select(lifted + offset);
    }

    void release() override {
        m_lifted.reset();
        m_isDragging = false;
        session().commitGesture(m_copies ? tr("Copy Cells") : tr("Move Cells"));
    }

    void abandon() override {
        m_isDragging = false;
        if (m_lifted) {
            select(std::exchange(m_lifted, {}));
        }
    }

    bool wantsKey(const QKeyEvent& event) const override {
        return choices().selectedCells && !m_isDragging &&
               (arrowOf(event) || event.key() == Qt::Key_Delete || event.key() == Qt::Key_Escape);
    }

    void pressKey(const QKeyEvent& event) override {
        const CellRect cells = choices().selectedCells.value_or(CellRect());
        if (event.key() == Qt::Key_Escape) {
            select(std::nullopt);
        } else if (const std::optional<Cell> step = arrowOf(event)) {
            nudge(cells, *step);
        } else if (context().mayEdit(choices().layer)) {
            session().apply(tr("Clear Cells"), [&](Project& project) {
                clearCells(project, context().canvas(), cells);
            });
        }
    }

    bool paintsCells() const override { return true; }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        const std::optional<CellRect> selected = choices().selectedCells;
        if (selected) {
            painter.fillRect(areaOf(*selected), withAlpha(Theme::current().accent, 40));
            paintMarquee(painter, areaOf(*selected));
            paintSize(painter, *selected);
        }
        if (hover && !m_isDragging && !(selected && selected->contains(hover->cell))) {
            paintMarquee(painter, areaOf({hover->cell, hover->cell}));
        }
    }

private:
    void select(const std::optional<CellRect>& cells) {
        const CellRect inside = scene().level().terrain.cells().clipped(cells.value_or(CellRect()));
        choices().selectedCells = cells && !inside.isEmpty() ? std::optional(inside) : std::nullopt;
        Q_EMIT choices().changed();
    }

    void nudge(const CellRect& cells, Cell step) {
        if (scene().level().terrain.cells().clipped(cells + step) == cells + step &&
            context().mayEdit(choices().layer)) {
            session().apply(tr("Move Cells"), [&](Project& project) {
                moveCells(project, context().canvas(), cells, step, false);
            });
            select(cells + step);
        }
    }

    Pointer m_pressed;
    std::optional<CellRect> m_lifted; ///< Where what is being moved came from.
    bool m_isDragging = false;
    bool m_moved = false;
    bool m_copies = false;
};

} // namespace

std::unique_ptr<LevelTool> makeCellSelectTool(ToolContext& context) {
    return std::make_unique<CellSelectTool>(context);
}

} // namespace sandtable
