#include "widgets/graph/DebugMarks.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace sandtable {

void paintBreakpoints(QPainter& painter, const GraphScene& scene, const Id& graph,
                      const std::vector<Breakpoint>& all) {
    const Theme& theme = Theme::current();
    for (const Breakpoint& breakpoint : all) {
        const NodeItem* item = breakpoint.graph == graph ? scene.node(breakpoint.subject) : nullptr;
        if (item != nullptr && item->isVisible()) {
            painter.setPen(QPen(theme.error, 2));
            painter.setBrush(breakpoint.isEnabled ? theme.error : theme.canvas);
            painter.drawEllipse(QPointF(item->body().left(), item->body().center().y()), 7, 7);
        }
    }
}

void paintCoverage(QPainter& painter, const GraphScene& scene,
                   const std::map<Id, std::uint64_t>& counts) {
    const Theme& theme = Theme::current();
    QFont font = painter.font();
    font.setPixelSize(11);
    font.setBold(true);
    painter.setFont(font);
    for (const NodeItem* item : scene.shownNodes()) {
        const std::uint64_t* count = findIn(counts, item->id());
        if (count == nullptr) {
            continue;
        }
        const QString text = *count == 0 ? QObject::tr("never") : QObject::tr("%L1×").arg(*count);
        const double width = painter.fontMetrics().horizontalAdvance(text) + 10;
        const QRectF plate(item->body().bottomRight() - QPointF(width + 2, 6), QSizeF(width, 16));
        if (*count == 0) {
            painter.setPen(QPen(theme.error, 2, Qt::DashLine));
            painter.setBrush(withAlpha(theme.canvas, 110));
            painter.drawRoundedRect(item->body(), 8, 8);
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(*count == 0 ? theme.error : theme.success);
        painter.drawRoundedRect(plate, 8, 8);
        painter.setPen(theme.canvas);
        painter.drawText(plate, Qt::AlignCenter, text);
    }
}

} // namespace sandtable
