#include "widgets/graph/NodeItem.h"

#include "project/GraphLayout.h"

#include <QApplication>
#include <QPainter>

namespace sandtable {
namespace {

constexpr QRectF nodeBody(-nodeWidth / 2, -nodeHeight / 2, nodeWidth, nodeHeight);
constexpr double nodeCorner = 7;

QFont canvasFont(int pixels, QFont::Weight weight = QFont::Normal) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Hinted letters keep their pixel widths, and so space unevenly when zoomed.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace

void NodeItem::setFace(const Face& face) {
    if (face.type != m_face.type || m_icon.isNull()) {
        m_icon = face.type != nullptr ? iconOf(*face.type) : iconOf(Severity::Error);
    }
    if (face != m_face) {
        m_face = face;
        update();
    }
}

void NodeItem::setActivity(NodeActivity activity) {
    if (std::exchange(m_activity, activity) != activity) {
        update();
    }
}

QRectF NodeItem::body() const {
    return nodeBody.translated(pos());
}

QPointF NodeItem::inPort() const {
    return pos() + QPointF(0, nodeBody.top());
}

QPointF NodeItem::outPort() const {
    return pos() + QPointF(0, nodeBody.bottom());
}

QRectF NodeItem::boundingRect() const {
    return nodeBody.adjusted(-8, -26, 8, 10);
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                     QWidget* /*widget*/) {
    const Theme& theme = Theme::current();
    const QColor tint = m_face.type != nullptr ? theme.*colourOf(m_face.type->kind) : theme.error;
    const bool running = m_activity == NodeActivity::Running;
    if (running) {
        painter->setPen(QPen(withAlpha(theme.running, 55), 10));
        painter->drawRoundedRect(nodeBody, nodeCorner, nodeCorner);
    }
    QPen outline(withAlpha(theme.muted, 90), 1.2, m_face.runs ? Qt::SolidLine : Qt::DashLine);
    if (running || m_face.selected) {
        outline = QPen(m_face.selected ? theme.accent : theme.running, 2);
    } else if (!m_face.runs) {
        outline.setColor(theme.muted);
    }
    painter->setPen(outline);
    painter->setBrush(m_face.runs ? theme.raised : theme.panel);
    painter->drawRoundedRect(nodeBody, nodeCorner, nodeCorner);

    const QRectF plate(nodeBody.left() + 6, -14, 28, 28);
    painter->setPen(Qt::NoPen);
    painter->setBrush(withAlpha(tint, 40));
    painter->drawRoundedRect(plate, 6, 6);
    m_icon.paint(painter, plate.adjusted(4, 4, -4, -4).toRect());
    paintText(*painter);
    paintPorts(*painter);
    paintBadge(*painter);
}

void NodeItem::paintText(QPainter& painter) const {
    const QRectF area = nodeBody.adjusted(40, 0, -2, 0);
    const auto line = [&](const QString& text, double top) {
        painter.drawText(
            QRectF(area.left(), top, area.width(), 17), Qt::AlignVCenter,
            QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, area.width()));
    };
    painter.setFont(canvasFont(12, QFont::DemiBold));
    painter.setPen(Theme::current().text);
    line(m_face.title, -17);
    painter.setFont(canvasFont(11));
    painter.setPen(Theme::current().muted);
    line(m_face.caption, 0);
}

void NodeItem::paintPorts(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QPointF top(0, nodeBody.top());
    painter.setPen(QPen(m_activity == NodeActivity::Running ? theme.running : theme.muted, 1.5));
    painter.setBrush(theme.canvas);
    painter.setFont(canvasFont(10, QFont::DemiBold));
    if (hasOutPort()) {
        painter.drawEllipse(QPointF(0, nodeBody.bottom()), 5, 5);
    }
    const double radius = m_face.order > 0 ? 8 : 4;
    painter.drawEllipse(top, radius, radius);
    if (m_face.order > 0) {
        painter.drawText(QRectF(top - QPointF(20, 10), QSizeF(40, 20)), Qt::AlignCenter,
                         QString::number(m_face.order));
    }
    if (m_face.isRoot) {
        painter.drawText(QRectF(top - QPointF(40, 24), QSizeF(80, 18)), Qt::AlignCenter,
                         QApplication::translate("NodeItem", "START"));
    }
}

void NodeItem::paintBadge(QPainter& painter) const {
    QIcon badge;
    if (m_activity == NodeActivity::Running) {
        badge = icon("play", &Theme::running);
    } else if (m_activity == NodeActivity::Succeeded) {
        badge = icon("succeeded", &Theme::success);
    } else if (m_activity == NodeActivity::Failed) {
        badge = icon("failed", &Theme::error);
    } else if (m_face.problem) {
        badge = iconOf(*m_face.problem);
    } else {
        return;
    }
    const QRectF place(nodeBody.topRight() - QPointF(17, 9), QSizeF(20, 20));
    painter.setPen(QPen(Theme::current().border, 1));
    painter.setBrush(Theme::current().canvas);
    painter.drawEllipse(place);
    badge.paint(&painter, place.adjusted(3, 3, -3, -3).toRect());
}

QPainterPath wireBetween(const QPointF& from, const QPointF& to) {
    const QPointF pull(0, std::max(28.0, std::abs(to.y() - from.y()) / 2));
    QPainterPath path(from);
    path.cubicTo(from + pull, to - pull, to);
    return path;
}

} // namespace sandtable
