#include "widgets/common/Theme.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"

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

    void draw(DebugDraw& draw, const std::optional<Pointer>& hover) const override {
        const QColor colour = Theme::current().rounding;
        QPainter& painter = draw.painter();
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(Theme::dark().panel);
        if (hover) {
            draw.dot(hover->snapped, 3);
        }
        if (!m_hasLine || m_from == m_to) {
            return;
        }
        draw.line(m_from, m_to);
        draw.dot(m_from, 3);
        draw.dot(m_to, 3);
        painter.setPen(QPen(colour, 1, Qt::DotLine));
        draw.polyline(std::array{m_from, Vec3(m_to.x, m_from.y, m_from.z),
                                 Vec3(m_to.x, m_from.y, m_to.z), m_to});
        paintPlate(painter, draw.toScreen((m_from + m_to) / 2.0) - QPointF(0, 20), reading());
    }

private:
    QString reading() const {
        const Vec3 offset = m_to - m_from;
        const QString text = tr("%1 m: %2 m along x, %3 m along z")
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
