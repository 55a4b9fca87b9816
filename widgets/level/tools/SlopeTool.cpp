#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/Grounding.h"
#include "project/painting/Slopes.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"

#include <QPainter>

namespace sandtable {
namespace {

class SlopeTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(SlopeTool)

public:
    SlopeTool(ToolContext& context, SlopeForm form) : LevelTool(context), m_form(form) {}

    void press(const Pointer& pointer) override {
        m_foot = context().mayEdit({}) ? std::optional(pointer.cell) : std::nullopt;
        drag(pointer);
    }

    void drag(const Pointer& pointer) override {
        if (!m_foot) {
            return;
        }
        const SlopeDrag drag{*m_foot, pointer.cell, pointer.holds(Qt::ShiftModifier),
                             choices().slopesMeetFloors ? std::nullopt
                                                        : std::optional(choices().rise)};
        session().previewAfresh([&](Project& project) {
            const Terrain before = resolveTerrain(project, session().shownLevel());
            m_slope = planSlope(project, context().canvas(), drag);
            paintSlope(project, context().canvas(), m_slope, m_form, choices().material);
            followFloors(project, session().shownLevel(), before);
        });
    }

    void release() override {
        if (!std::exchange(m_foot, std::nullopt)) {
            return;
        }
        session().commitGesture(m_form == SlopeForm::Ramp ? tr("Draw Ramp") : tr("Draw Stairs"));
        if (const int needed = cellsNeeded(); needed > m_slope.length()) {
            Q_EMIT session().reported(tr("That is too steep for %1, who needs it %2 cells long.")
                                          .arg(agentName(), QString::number(needed)));
        }
    }

    void abandon() override { m_foot.reset(); }
    bool paintsCells() const override { return true; }

    Overlays overlaysAmong(const Overlays& chosen) const override {
        Overlays overlays = chosen;
        overlays.heights = true;
        return overlays;
    }

    void draw(DebugDraw& draw, const std::optional<Pointer>& hover) const override {
        if (hover) {
            drawCells(draw, m_foot ? m_slope.cells : CellRect{hover->cell, hover->cell},
                      hover->height);
        }
    }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        if (!hover) {
            return;
        }
        const bool isTooSteep = m_foot && cellsNeeded() > m_slope.length();
        const QColor colour = isTooSteep ? Theme::current().error : Theme::current().accent;
        const QRectF area = areaOf(m_foot ? m_slope.cells : CellRect{hover->cell, hover->cell});
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(withAlpha(colour, m_foot ? 20 : 60));
        painter.drawRect(area);
        if (m_foot) {
            QString text = tr("From %1 m to %2 m").arg(m_slope.start).arg(m_slope.end);
            text += isTooSteep ? tr(": too steep, needs %1 cells").arg(cellsNeeded()) : QString();
            paintPlate(painter, {area.center().x(), area.top() - 18}, text);
        }
    }

private:
    QString agentName() const {
        return toQt(findName(session().project(), {ObjectKind::AgentType, scene().agentType()})
                        .value_or(""));
    }

    /// For the agent type shown to get up it; 0 if there is none, or it can climb nothing.
    int cellsNeeded() const {
        const Entry* entry = findIn(session().project().settings->agentTypes, scene().agentType());
        if (entry == nullptr) {
            return 0;
        }
        const BakeSettings agent = BakeSettings::from(
            AgentType{{.fields = withDefaults(agentTypeDescriptor(), entry->properties)}});
        const double height = std::abs(m_slope.end - m_slope.start);
        const bool isRamp = m_form == SlopeForm::Ramp;
        const double each = isRamp ? std::tan(glm::radians(agent.slope)) * context().cellSize()
                                   : agent.climbVoxels() * agent.voxelHeight;
        return each > 0 ? static_cast<int>(std::min(std::ceil((height / each) - 1e-6), 1e6)) -
                              (isRamp ? 0 : 1)
                        : 0;
    }

    SlopeForm m_form;
    std::optional<Cell> m_foot;
    Slope m_slope;
};

} // namespace

std::unique_ptr<LevelTool> makeSlopeTool(ToolContext& context, SlopeForm form) {
    return std::make_unique<SlopeTool>(context, form);
}

} // namespace sandtable
