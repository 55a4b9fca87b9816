#include "widgets/graph/NodeItem.h"

#include "project/GraphLayout.h"

#include <QApplication>
#include <QPainter>

namespace sandtable {
namespace {

constexpr QRectF nodeBody(-nodeWidth / 2, -nodeHeight / 2, nodeWidth, nodeHeight);
constexpr double labelHeight = 26;
constexpr double labelTextStart = 28;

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
    if (face == m_face && !m_body.isEmpty()) {
        return;
    }
    prepareGeometryChange();
    m_face = face;
    m_body = nodeBody;
    if (isLabel()) {
        const double text = QFontMetricsF(canvasFont(11)).horizontalAdvance(labelText());
        const double width =
            std::min(labelTextStart + text + 12,
                     m_face.type->maxChildren() > 0 ? nodeWidth + 8 : 1.5 * nodeWidth);
        m_body = {-width / 2, -labelHeight / 2, width, labelHeight};
    }
}

bool NodeItem::isLabel() const {
    return m_face.type != nullptr && m_face.type->kind == NodeKind::Branch;
}

QString NodeItem::labelText() const {
    return m_face.isNamed ? QString("%1: %2").arg(m_face.title, m_face.caption) : m_face.caption;
}

bool NodeItem::hasOutPort() const {
    return m_face.type != nullptr &&
           (m_face.type->maxChildren() > 0 || !m_face.type->attachments.empty());
}

void NodeItem::setActivity(NodeActivity activity) {
    if (std::exchange(m_activity, activity) != activity) {
        update();
    }
}

QRectF NodeItem::body() const {
    return m_body.translated(pos());
}

QPointF NodeItem::inPort() const {
    return pos() + QPointF(0, m_body.top());
}

QPointF NodeItem::outPort() const {
    return pos() + QPointF(0, m_body.bottom());
}

QRectF NodeItem::boundingRect() const {
    return m_body.adjusted(-8, -26, 8, 10);
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                     QWidget* /*widget*/) {
    const Theme& theme = Theme::current();
    const QColor tint = m_face.type != nullptr ? theme.*colourOf(*m_face.type) : theme.error;
    const bool isRound =
        isLabel() || (m_face.type != nullptr && m_face.type->kind == NodeKind::State);
    const double corner = isRound ? std::min(m_body.height() / 2, 20.0) : 7;
    const bool running = m_activity == NodeActivity::Running;
    if (running) {
        painter->setPen(QPen(withAlpha(theme.running, 55), 10));
        painter->drawRoundedRect(m_body, corner, corner);
    }
    QPen outline(withAlpha(theme.muted, 90), 1.2, m_face.runs ? Qt::SolidLine : Qt::DashLine);
    if (running || m_face.selected) {
        outline = QPen(m_face.selected ? theme.accent : theme.running, 2);
    } else if (!m_face.runs) {
        outline.setColor(theme.muted);
    }
    painter->setPen(outline);
    painter->setBrush(m_face.runs ? theme.raised : theme.panel);
    painter->drawRoundedRect(m_body, corner, corner);

    if (isLabel()) {
        m_icon.paint(painter, QRectF(m_body.left() + 8, -8, 16, 16).toRect());
    } else {
        const QRectF plate(m_body.left() + 6, -14, 28, 28);
        painter->setPen(Qt::NoPen);
        painter->setBrush(withAlpha(tint, 40));
        painter->drawRoundedRect(plate, isRound ? 14 : 6, isRound ? 14 : 6);
        m_icon.paint(painter, plate.adjusted(4, 4, -4, -4).toRect());
    }
    paintText(*painter);
    paintPorts(*painter);
    paintBadge(*painter);
}

void NodeItem::paintText(QPainter& painter) const {
    const QRectF area = m_body.adjusted(isLabel() ? labelTextStart : 40, 0, isLabel() ? -6 : -2, 0);
    const auto line = [&](const QString& text, double top) {
        painter.drawText(
            QRectF(area.left(), top, area.width(), 17), Qt::AlignVCenter,
            QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, area.width()));
    };
    painter.setFont(isLabel() ? canvasFont(11) : canvasFont(12, QFont::DemiBold));
    painter.setPen(Theme::current().text);
    if (isLabel()) {
        line(labelText(), -8.5);
        return;
    }
    line(m_face.title, -17);
    painter.setFont(canvasFont(11));
    painter.setPen(Theme::current().muted);
    line(m_face.caption, 0);
}

void NodeItem::paintPorts(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QPointF top(0, m_body.top());
    painter.setPen(QPen(m_activity == NodeActivity::Running ? theme.running : theme.muted, 1.5));
    painter.setBrush(theme.canvas);
    painter.setFont(canvasFont(10, QFont::DemiBold));
    if (hasOutPort()) {
        const double radius = isLabel() ? 3.5 : 5;
        painter.drawEllipse(QPointF(0, m_body.bottom()), radius, radius);
    }
    const QString mark =
        m_face.role.isEmpty() && m_face.order > 0 ? QString::number(m_face.order) : m_face.role;
    if (mark.isEmpty()) {
        painter.drawEllipse(top, isLabel() ? 3 : 4, isLabel() ? 3 : 4);
    } else {
        // Above a label, which has no room to spare.
        const double width =
            std::max(16.0, QFontMetricsF(painter.font()).horizontalAdvance(mark) + 9);
        const QRectF place(top - QPointF(width / 2, isLabel() ? 12 : 8), QSizeF(width, 16));
        painter.drawRoundedRect(place, 8, 8);
        painter.drawText(place, Qt::AlignCenter, mark);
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
    const QRectF place(m_body.topRight() - (isLabel() ? QPointF(13, 13) : QPointF(17, 9)),
                       QSizeF(20, 20));
    painter.setPen(QPen(Theme::current().border, 1));
    painter.setBrush(Theme::current().canvas);
    painter.drawEllipse(place);
    badge.paint(&painter, place.adjusted(3, 3, -3, -3).toRect());
}

} // namespace sandtable
