#include "widgets/common/Theme.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"

#include <QPainter>

namespace sandtable {
namespace {

const CellRect noCells{{0, 0}, {-1, -1}};

class CellSelectTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(CellSelectTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        const std::optional<CellRect> selected = choices().selectedCells();
        const bool lifts =
            selected && selected->contains(pointer.cell) && context().mayEdit(choices().layer);
        m_held = lifts ? choices().selection : std::nullopt;
        m_pressed = pointer;
        m_isDragging = true;
        m_moved = false;
        // So that Delete and the arrows have one meaning.
        session().select(std::nullopt);
    }

    void drag(const Pointer& pointer) override {
        m_moved = m_moved || hasLeft(m_pressed.pixel, pointer) || pointer.cell != m_pressed.cell;
        if (!m_held) {
            select(m_moved ? CellRect::spanning(m_pressed.cell, pointer.cell) : noCells);
        } else if (m_moved) {
            m_copies = pointer.holds(Qt::ControlModifier);
            CellSelection& moved = choices().selection.emplace(*m_held);
            session().previewAfresh([&](Project& project) {
                moved.move(project, context().canvas(), pointer.cell - m_pressed.cell, m_copies);
            });
        }
    }

    void release() override {
        abandon();
        session().commitGesture(m_copies ? tr("Copy Cells") : tr("Move Cells"));
    }

    void abandon() override {
        m_held.reset();
        m_isDragging = false;
    }

    bool wantsKey(const QKeyEvent& event) const override {
        return choices().selection && !m_isDragging &&
               (arrowOf(event) || event.key() == Qt::Key_Delete || event.key() == Qt::Key_Escape);
    }

    void pressKey(const QKeyEvent& event) override {
        if (event.key() == Qt::Key_Escape) {
            select(noCells);
        } else if (const std::optional<Cell> step = arrowOf(event)) {
            context().editSelectedCells(
                tr("Move Cells"), [&](CellSelection& cells, Project& project) {
                    cells.move(project, context().canvas(), step.value_or(Cell()));
                });
        } else {
            context().editSelectedCells(tr("Clear Cells"),
                                        [&](CellSelection& cells, Project& project) {
                                            cells.clear(project, context().canvas());
                                        });
        }
    }

    bool paintsCells() const override { return true; }

    void draw(DebugDraw& draw, const std::optional<Pointer>& /*hover*/) const override {
        if (const std::optional<CellRect> selected = choices().selectedCells()) {
            drawCells(draw, *selected, scene().storey().elevation());
        }
    }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        const std::optional<CellRect> selected = choices().selectedCells();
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
    /// Nothing, if none of it is in the level.
    void select(const CellRect& cells) {
        choices().selection.reset();
        if (!scene().level().terrain.cells().clipped(cells).isEmpty()) {
            choices().selection.emplace(session().project(), context().canvas(), cells);
        }
        Q_EMIT choices().changed();
    }

    Pointer m_pressed;
    std::optional<CellSelection> m_held; ///< As the drag that moves it found it.
    bool m_isDragging = false;
    bool m_moved = false;
    bool m_copies = false;
};

} // namespace

std::unique_ptr<LevelTool> makeCellSelectTool(ToolContext& context) {
    return std::make_unique<CellSelectTool>(context);
}

} // namespace sandtable
