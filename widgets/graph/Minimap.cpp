#include "widgets/graph/Minimap.h"

#include "widgets/graph/GraphView.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable {

Minimap::Minimap(GraphView& view) : QWidget(&view), m_view(view) {
    setAccessibleName(GraphView::tr("Minimap"));
    setToolTip(GraphView::tr("Click or drag to move the view."));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFixedSize(150, 84);
    hide();
}

void Minimap::redraw() {
    m_content = m_view.graphScene().contentBounds();
    m_picture = {};
    follow();
}

void Minimap::follow() {
    constexpr int margin = 8;
    move(m_view.width() - width() - margin, m_view.height() - height() - margin);
    const bool isHeld = isVisible() && underMouse();
    setVisible(isHeld || (!m_content.isEmpty() &&
                          !m_view.visibleArea().adjusted(-12, -24, 12, 12).contains(m_content)));
    update();
}

QTransform Minimap::fromScene() const {
    const double scale =
        std::min((width() - 12) / m_content.width(), (height() - 12) / m_content.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-m_content.center().x(), -m_content.center().y());
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    if (m_picture.isNull()) {
        m_picture = QPixmap(size() * devicePixelRatioF());
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_picture.fill(theme.panel);
        QPainter painter(&m_picture);
        for (const NodeItem* item : m_view.graphScene().shownNodes()) {
            const QRectF spot = fromScene().mapRect(item->body());
            const QColor plain =
                item->face().problem == Severity::Error ? theme.error : withAlpha(theme.muted, 170);
            painter.fillRect(QRectF(spot.topLeft(), spot.size().expandedTo({1, 2})),
                             item->face().selected ? theme.accent : plain);
        }
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    painter.setPen(theme.border);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    painter.setPen(theme.accent);
    painter.setBrush(withAlpha(theme.accent, 30));
    painter.drawRect(fromScene().mapRect(m_view.visibleArea()) &
                     QRectF(rect().adjusted(0, 0, -1, -1)));
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        m_view.panTo(fromScene().inverted().map(event->position()));
    }
}

void Minimap::changeEvent(QEvent* event) {
    m_picture = {}; // The theme may have changed.
    QWidget::changeEvent(event);
}

} // namespace sandtable
