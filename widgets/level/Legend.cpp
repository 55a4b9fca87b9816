#include "widgets/level/Legend.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace sandtable {

void paintLegend(QPainter& painter, const QRect& canvas, const Legend& legend) {
    const Theme& theme = Theme::current();
    const QRect strip(0, canvas.height() - legendHeight, canvas.width(), legendHeight);
    painter.fillRect(strip, withAlpha(theme.canvas, 220));
    int x = 10;
    for (const auto& [colour, text] : legend) {
        const int width = 13 + painter.fontMetrics().horizontalAdvance(text);
        if (x + width > strip.width()) {
            break;
        }
        painter.setPen(colour.darker(220));
        painter.setBrush(colour);
        painter.drawRoundedRect(x, strip.center().y() - 3, 8, 8, 2, 2);
        painter.setPen(theme.muted);
        painter.drawText(strip.adjusted(x + 13, 0, 0, 0), Qt::AlignVCenter, text);
        x += width + 13;
    }
}

} // namespace sandtable
