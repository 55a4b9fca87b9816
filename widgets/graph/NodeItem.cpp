#include "widgets/graph/NodeItem.h"

#include "project/GraphLayout.h"
#include "widgets/graph/CanvasText.h"

#include <QApplication>
#include <QPainter>

namespace sandtable {
namespace {

constexpr double textStart = 40;
constexpr double labelTextStart = 28;
constexpr double titleLineHeight = 16;
constexpr double captionLineHeight = 14;

QFont titleFont() {
    return canvasFont(12, QFont::DemiBold);
}

/// A small rounded tag around `text`.
void paintTag(QPainter& painter, const QPointF& centre, const QString& text) {
    const double width = std::max(16.0, QFontMetricsF(painter.font()).horizontalAdvance(text) + 9);
    const QRectF place(centre - QPointF(width / 2, 8), QSizeF(width, 16));
    painter.drawRoundedRect(place, 8, 8);
    painter.drawText(place, Qt::AlignCenter, text);
}

} // namespace

void NodeItem::setFace(const Face& face) {
    if (face == m_face && !m_body.isEmpty()) {
        return;
    }
    const Face old = std::exchange(m_face, face);
    if (old.type != face.type || m_icon.isNull()) {
        m_icon = face.type != nullptr ? iconOf(*face.type) : iconOf(Severity::Error);
    }
    if (std::tie(old.type, old.title, old.caption, old.isNamed) !=
        std::tie(face.type, face.title, face.caption, face.isNamed)) {
        layOutText();
    }
}

void NodeItem::layOutText() {
    const double room = nodeWidth - (isLabel() ? labelTextStart + 8 : textStart + 4);
    m_titleLines =
        isLabel() && !m_face.isNamed ? QStringList() : wrapLines(m_face.title, titleFont(), room);
    m_captionLines = wrapLines(m_face.caption, canvasFont(11), room);
    const double textHeight =
        (m_titleLines.size() * titleLineHeight) + (m_captionLines.size() * captionLineHeight);
    QSizeF size(nodeWidth, std::max(nodeHeight, textHeight + 16));
    if (isLabel()) {
        double widest = 0;
        for (int line = 0; line < lines().size(); ++line) {
            const QFontMetricsF metrics(line < m_titleLines.size() ? titleFont() : canvasFont(11));
            widest = std::max(widest, metrics.horizontalAdvance(lines()[line]));
        }
        size = {std::min(std::ceil(labelTextStart + widest + 12), nodeWidth), textHeight + 12};
    }
    m_body = {QPointF(-size.width() / 2, -size.height() / 2), size};
}

bool NodeItem::hasOutPort() const {
    return m_face.type != nullptr &&
           (m_face.type->maxChildren() > 0 || !m_face.type->attachments.empty());
}

QPainterPath NodeItem::shapeOfBody() const {
    QPainterPath path;
    if (isKind(NodeKind::Composite) && m_face.type->rootOf == GraphKind::DecisionTree) {
        constexpr double cut = 11;
        const QRectF& box = m_body;
        path.addPolygon(QPolygonF({{box.left() + cut, box.top()},
                                   {box.right() - cut, box.top()},
                                   {box.right(), box.top() + cut},
                                   {box.right(), box.bottom() - cut},
                                   {box.right() - cut, box.bottom()},
                                   {box.left() + cut, box.bottom()},
                                   {box.left(), box.bottom() - cut},
                                   {box.left(), box.top() + cut}}));
        path.closeSubpath();
        return path;
    }
    double corner = isKind(NodeKind::State) ? 20 : 7;
    corner = isLabel() ? 13 : corner;
    path.addRoundedRect(m_body, corner, corner);
    return path;
}

void NodeItem::paint(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QColor tint = m_face.type != nullptr ? theme.*colourOf(*m_face.type) : theme.error;
    if (painter.transform().m11() < readableZoom) {
        QColor fill = m_face.problem == Severity::Error ? theme.error
                                                        : withAlpha(tint, m_face.runs ? 170 : 60);
        fill = m_activity == NodeActivity::Running ? theme.running : fill;
        painter.fillRect(body(), m_face.selected ? theme.text : fill);
        return;
    }
    painter.save();
    painter.translate(m_centre);
    paintBody(painter);
    painter.setOpacity(m_face.runs ? 1 : 0.6);
    if (isLabel()) {
        m_icon.paint(&painter, QRectF(m_body.left() + 8, -8, 16, 16).toRect());
    } else {
        const QRectF plate(m_body.left() + 6, -14, 28, 28);
        const double corner = isKind(NodeKind::State) ? 14 : 6;
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(tint, 40));
        painter.drawRoundedRect(plate, corner, corner);
        m_icon.paint(&painter, plate.adjusted(4, 4, -4, -4).toRect());
    }
    paintText(painter);
    painter.setOpacity(1);
    paintPorts(painter);
    paintBadge(painter);
    painter.restore();
}

void NodeItem::paintBody(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QPainterPath shape = shapeOfBody();
    const bool running = m_activity == NodeActivity::Running;
    if (running) {
        painter.strokePath(shape, QPen(withAlpha(theme.running, 55), 10));
    }
    QPen outline(withAlpha(theme.muted, m_face.runs ? 90 : 255), 1.2,
                 m_face.runs ? Qt::SolidLine : Qt::DashLine);
    if (running || m_face.selected) {
        outline = QPen(m_face.selected ? theme.accent : theme.running, 2);
    }
    painter.setPen(outline);
    painter.setBrush(m_face.runs ? theme.raised : theme.panel);
    if (m_face.foldedNodes > 0) {
        painter.drawPath(shape.translated(5, 5));
    }
    painter.drawPath(shape);
}

void NodeItem::paintText(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const double left = m_body.left() + (isLabel() ? labelTextStart : textStart);
    double top =
        -((m_titleLines.size() * titleLineHeight) + (m_captionLines.size() * captionLineHeight)) /
        2;
    const auto paintLines = [&](const QStringList& lines, QFont font, double height,
                                const QColor& colour) {
        font.setStrikeOut(m_face.isDisabled);
        painter.setFont(font);
        painter.setPen(colour);
        for (const QString& line : lines) {
            top += height;
            painter.drawText(QPointF(left, top - 3.5), line);
        }
    };
    paintLines(m_titleLines, titleFont(), titleLineHeight, theme.text);
    paintLines(m_captionLines, canvasFont(11), captionLineHeight,
               isLabel() ? theme.text : theme.muted);
}

void NodeItem::paintPorts(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QPointF top(0, m_body.top());
    painter.setPen(QPen(m_activity == NodeActivity::Running ? theme.running : theme.muted, 1.5));
    painter.setBrush(theme.canvas);
    painter.setFont(canvasFont(10, QFont::DemiBold));
    if (m_face.foldedNodes > 0) {
        paintTag(painter, {0, m_body.bottom() + 2}, QString("+%1").arg(m_face.foldedNodes));
    } else if (hasOutPort()) {
        const double radius = isLabel() ? 3.5 : 5;
        painter.drawEllipse(QPointF(0, m_body.bottom()), radius, radius);
    }
    const QString mark =
        m_face.role.isEmpty() && m_face.order > 0 ? QString::number(m_face.order) : m_face.role;
    // Arrows end on states and run through transitions, so their marks go in the corner.
    const bool isInMachine = isKind(NodeKind::State) || isTransition();
    if (!mark.isEmpty() && isInMachine) {
        paintTag(painter, m_body.topLeft() + (isLabel() ? QPointF(2, 0) : QPointF(18, 0)), mark);
    } else if (!mark.isEmpty()) {
        paintTag(painter, top - QPointF(0, isLabel() ? 4 : 0), mark);
    } else if (!m_face.runs || !isInMachine) {
        painter.drawEllipse(top, isLabel() ? 3 : 4, isLabel() ? 3 : 4);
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
    const QRectF place(m_body.topRight() - (isLabel() ? QPointF(13, 13) : QPointF(15, 11)),
                       QSizeF(20, 20));
    painter.setPen(QPen(Theme::current().border, 1));
    painter.setBrush(Theme::current().canvas);
    painter.drawEllipse(place);
    badge.paint(&painter, place.adjusted(3, 3, -3, -3).toRect());
}

} // namespace sandtable
