#include "widgets/common/Theme.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"

#include <QPainter>

namespace sandtable {
namespace {

class RulerTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(RulerTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override {
        m_from = m_to = pointer.snapped;
        m_hasLine = true;
    }

    void drag(const Pointer& pointer) override { m_to = pointer.snapped; }
    void release() override { Q_EMIT session().reported(reading()); }
    void abandon() override { m_hasLine = false; }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        const QColor colour = Theme::current().rounding;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(Theme::dark().panel);
        if (hover) {
            painter.drawEllipse(view().toScreen(hover->snapped), 3, 3);
        }
        if (!m_hasLine || m_from == m_to) {
            return;
        }
        const QLineF line(view().toScreen(m_from), view().toScreen(m_to));
        painter.drawLine(line);
        painter.drawEllipse(line.p1(), 3, 3);
        painter.drawEllipse(line.p2(), 3, 3);
        painter.setPen(QPen(colour, 1, Qt::DotLine));
        painter.drawPolyline(QPolygonF{line.p1(), {line.x2(), line.y1()}, line.p2()});
        paintPlate(painter, line.center() - QPointF(0, 20), reading());
    }

private:
    QString reading() const {
        const Vec3 offset = m_to - m_from;
        const QString text = tr("%1 m: %2 m across, %3 m down")
                                 .arg(roundTo(glm::length(offset), 100))
                                 .arg(roundTo(std::abs(offset.x), 100))
                                 .arg(roundTo(std::abs(offset.z), 100));
        return offset.y != 0
                   ? tr("%1, %2 m in height").arg(text).arg(roundTo(std::abs(offset.y), 100))
                   : text;
    }

    Vec3 m_from{};
    Vec3 m_to{};
    bool m_hasLine = false;
};

} // namespace

std::unique_ptr<LevelTool> makeRulerTool(ToolContext& context) {
    return std::make_unique<RulerTool>(context);
}

} // namespace sandtable
