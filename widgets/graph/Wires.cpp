#include "widgets/graph/Wires.h"

#include <QPainter>

namespace sandtable {
namespace {

/// From the middle of one state to the middle of the other, through the transition's label.
QPainterPath curveThrough(const QPointF& from, const QPointF& label, const QPointF& to) {
    QPointF lean = (to - from) / 4;
    if (from == to) {
        lean = QLineF(QPointF(), label - from).normalVector().unitVector().p2() * 70;
    }
    QPainterPath path(from);
    path.quadTo(label - lean, label);
    path.quadTo(label + lean, to);
    return path;
}

/// Where the end of `path` meets `body`.
void paintArrowhead(QPainter& painter, const QPainterPath& path, const QRectF& body) {
    constexpr int steps = 64;
    double inside = 1.0;
    while (inside > 0 &&
           body.contains(path.pointAtPercent(std::max(inside - (1.0 / steps), 0.0)))) {
        inside -= 1.0 / steps;
    }
    double outside = std::max(inside - (1.0 / steps), 0.0);
    for (int halving = 0; halving < 6; ++halving) {
        const double middle = (inside + outside) / 2;
        (body.contains(path.pointAtPercent(middle)) ? inside : outside) = middle;
    }
    painter.save();
    painter.translate(path.pointAtPercent(outside));
    painter.rotate(-path.angleAtPercent(outside));
    painter.setBrush(withAlpha(painter.pen().color(), 255));
    painter.setPen(Qt::NoPen);
    painter.drawPolygon(QPolygonF({{1, 0}, {-11, -5.5}, {-11, 5.5}}));
    painter.restore();
}

} // namespace

bool CanvasWire::isLit() const {
    return child->activity() ==
           (kind == Kind::Transition ? NodeActivity::Succeeded : NodeActivity::Running);
}

QRectF CanvasWire::bounds() const {
    const QRectF ends =
        parent->body() | child->body() | (target != nullptr ? target : child)->body();
    const double bulge = std::max(100.0, std::max(ends.width(), ends.height()) / 4);
    return ends.adjusted(-bulge, -bulge, bulge, bulge);
}

void CanvasWire::paint(QPainter& painter) const {
    const Theme& theme = Theme::current();
    QPen pen = isLit() ? QPen(theme.running, 3) : QPen(withAlpha(theme.muted, 170), 1.6);
    if (kind == Kind::Holds) {
        pen = QPen(isLit() ? theme.running : withAlpha(theme.muted, 80), 1.2, Qt::DotLine);
    } else if (kind == Kind::Transition && !isLit()) {
        pen.setColor(child->face().selected ? theme.accent : theme.state);
    }
    painter.setPen(pen);
    if (target == nullptr) {
        painter.drawPath(wireBetween(parent->outPort(), child->inPort()));
        return;
    }
    const QPainterPath path = curveThrough(parent->pos(), child->pos(), target->pos());
    painter.drawPath(path);
    paintArrowhead(painter, path, target->body());
}

QPainterPath wireBetween(const QPointF& from, const QPointF& to) {
    const QPointF pull(0, std::max(28.0, std::abs(to.y() - from.y()) / 2));
    QPainterPath path(from);
    path.cubicTo(from + pull, to - pull, to);
    return path;
}

} // namespace sandtable
