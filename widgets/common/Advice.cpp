#include "widgets/common/Advice.h"

#include "widgets/common/Theme.h"

#include <QAbstractScrollArea>
#include <QPainter>

namespace sandtable {

void paintAdvice(const QAbstractScrollArea& list, const QString& advice, int top) {
    QPainter painter(list.viewport());
    painter.setPen(Theme::current().muted);
    painter.drawText(list.viewport()->rect().adjusted(12, top, -12, 0),
                     Qt::AlignCenter | Qt::TextWordWrap, advice);
}

} // namespace sandtable
