#include "widgets/graph/Wires.h"

#include "project/GraphLayout.h"
#include "widgets/graph/CanvasText.h"

#include <QPainter>

namespace sandtable {
namespace {

/// Where an arrow meets a state, and the way out of the state there.
struct Dock {
    QPointF point;
    QPointF outward;
};

struct ArrowEnd {
    const CanvasWire* wire;
    bool isHead;
    auto operator<=>(const ArrowEnd&) const = default;
};

QPointF sideFacing(const QRectF& body, const QRectF& label) {
    // An arrow needs some room to turn in, unless the label is straight above or below.
    const double room = label.right() > body.left() && label.left() < body.right() ? 0 : 18;
    if (label.bottom() + room <= body.top() || label.top() - room >= body.bottom()) {
        return {0, label.center().y() < body.center().y() ? -1.0 : 1.0};
    }
    return {label.center().x() < body.center().x() ? -1.0 : 1.0, 0};
}

/// Spreads the arrows on one side of a state, in the order that keeps them from crossing.
void spreadAlongSide(const QRectF& body, const QPointF& outward, std::vector<ArrowEnd>& ends,
                     std::map<ArrowEnd, Dock>& docks) {
    const QPointF along(std::abs(outward.y()), std::abs(outward.x()));
    std::ranges::stable_sort(ends, {}, [&](const ArrowEnd& end) {
        const QPointF way = end.wire->child->pos() - body.center();
        const double side = std::round(std::clamp(QPointF::dotProduct(way, along) / 40, -1.0, 1.0));
        return std::pair(side, -side * QPointF::dotProduct(way, outward));
    });
    const bool isLevel = outward.x() == 0;
    const double length = isLevel ? body.width() - 72 : body.height() - 24;
    // The middle of the bottom is the port's.
    const std::size_t places = ends.size() + (outward.y() > 0 ? ends.size() % 2 : 0);
    const double step = std::min(28.0, length / std::max<double>(places - 1, 1));
    const bool startsLate =
        places > ends.size() && ends.back().wire->child->pos().x() > body.center().x();
    const QPointF middle = body.center() + (outward * (isLevel ? body.height() : body.width()) / 2);
    for (std::size_t index = 0; index < ends.size(); ++index) {
        const double place = static_cast<double>(index + (startsLate ? 1 : 0)) -
                             (static_cast<double>(places - 1) / 2);
        docks[ends[index]] = {middle + (along * step * place), outward};
    }
}

std::map<ArrowEnd, Dock> dockArrows(const std::vector<CanvasWire*>& arrows) {
    std::map<std::tuple<const NodeItem*, double, double>, std::vector<ArrowEnd>> sides;
    for (const CanvasWire* arrow : arrows) {
        for (const bool isHead : {false, true}) {
            const NodeItem* state = isHead ? arrow->target : arrow->parent;
            const QPointF side = sideFacing(state->body(), arrow->child->body());
            sides[{state, side.x(), side.y()}].push_back({arrow, isHead});
        }
    }
    std::map<ArrowEnd, Dock> docks;
    for (auto& [side, ends] : sides) {
        const auto& [state, x, y] = side;
        spreadAlongSide(state->body(), {x, y}, ends, docks);
    }
    return docks;
}

constexpr double arrowheadLength = 10;

QPainterPath arrowThrough(const Dock& tail, const QRectF& label, const Dock& head, bool isLoop) {
    const QPointF centre = label.center();
    // An arch is level at its label, even between states in different rows.
    QPointF span = head.point - tail.point + QPointF(1e-3, 0);
    const bool isArch = tail.outward == head.outward && tail.outward.x() == 0;
    const double fullness = isArch ? 0.88 : 0.45;
    span.ry() = isArch ? 0 : span.y();
    const QPointF way = QLineF(QPointF(), span).unitVector().p2();
    // A loop swings out past its label, which would otherwise hide it.
    const double leastSwing = isLoop ? (std::abs(way.x()) * label.width()) + 40 : 12;
    const auto swing = [&](const QPointF& end) {
        return way *
               std::max(leastSwing, fullness * std::abs(QPointF::dotProduct(centre - end, way)));
    };
    const auto lift = [&](const Dock& dock) {
        return dock.outward *
               std::max(8.0, fullness * QPointF::dotProduct(centre - dock.point, dock.outward));
    };
    const QPointF neck = head.point + (head.outward * arrowheadLength);
    QPainterPath path(tail.point);
    path.cubicTo(tail.point + lift(tail), centre - swing(tail.point), centre);
    path.cubicTo(centre + swing(neck), neck + lift({neck, head.outward}), neck);
    path.lineTo(head.point);
    return path;
}

void paintArrowhead(QPainter& painter, const QPainterPath& path) {
    const QPointF tip = path.currentPosition();
    const QPointF neck = path.elementAt(path.elementCount() - 2);
    const QPointF across = QPointF(tip.y() - neck.y(), neck.x() - tip.x()) / 2;
    painter.setBrush(painter.pen().color());
    painter.setPen(Qt::NoPen);
    painter.drawPolygon(QPolygonF({tip, neck + across, neck - across}));
    painter.setBrush(Qt::NoBrush);
}

} // namespace

bool CanvasWire::isLit() const {
    return child->activity() ==
           (target != nullptr ? NodeActivity::Succeeded : NodeActivity::Running);
}

bool CanvasWire::passesNear(const QPointF& point, double reach) const {
    if (!bounds.adjusted(-reach, -reach, reach, reach).contains(point)) {
        return false;
    }
    QPainterPathStroker stroker;
    stroker.setWidth(2 * reach);
    return stroker.createStroke(path).contains(point);
}

void CanvasWire::paint(QPainter& painter) const {
    const Theme& theme = Theme::current();
    QPen pen(theme.wire, 1.6);
    if (isLit()) {
        pen = QPen(theme.running, 3);
    } else if (child->isTransition()) {
        pen = child->face().selected ? QPen(theme.accent, 2.4) : QPen(theme.state, 1.6);
    }
    if (painter.transform().m11() < readableZoom) {
        pen.setWidth(0); // One pixel at any zoom, and far quicker to draw.
    } else if (!child->face().runs) {
        pen.setStyle(Qt::DashLine);
    }
    painter.setPen(pen);
    painter.drawPath(path);
    if (target != nullptr) {
        paintArrowhead(painter, path);
    }
}

std::vector<QRectF> routeWires(std::span<CanvasWire> wires, std::vector<const NodeItem*> moved) {
    std::ranges::sort(moved);
    const auto hasMoved = [&](const NodeItem* item) {
        return std::ranges::binary_search(moved, item);
    };
    std::vector<QRectF> changed;
    const auto setPath = [&](CanvasWire& wire, const QPainterPath& path) {
        if (path != wire.path) {
            const QRectF bounds = path.controlPointRect().adjusted(-8, -8, 8, 8);
            changed.push_back(std::exchange(wire.bounds, bounds) | bounds);
            wire.path = path;
        }
    };
    std::vector<CanvasWire*> arrows;
    std::set<const NodeItem*> disturbed;
    for (CanvasWire& wire : wires) {
        const bool isStale = hasMoved(wire.parent) || hasMoved(wire.child);
        if (wire.target == nullptr && isStale) {
            QPainterPath stub(wire.parent->pos());
            stub.lineTo(wire.child->pos());
            setPath(wire, wire.child->isTransition()
                              ? stub
                              : wireBetween(wire.parent->outPort(), wire.child->inPort()));
        } else if (wire.target != nullptr) {
            arrows.push_back(&wire);
            if (isStale || hasMoved(wire.target)) {
                disturbed.insert({wire.parent, wire.target});
            }
        }
    }
    if (disturbed.empty()) {
        return changed;
    }
    const std::map<ArrowEnd, Dock> docks = dockArrows(arrows);
    for (CanvasWire* arrow : arrows) {
        if (disturbed.contains(arrow->parent) || disturbed.contains(arrow->target)) {
            setPath(*arrow, arrowThrough(docks.at({arrow, false}), arrow->child->body(),
                                         docks.at({arrow, true}), arrow->parent == arrow->target));
        }
    }
    return changed;
}

QPainterPath wireBetween(const QPointF& from, const QPointF& to) {
    QPainterPath path(from);
    const QPointF way = to - from;
    if (way.y() < 24) {
        const QPointF pull(0, std::max(28.0, std::abs(way.y()) / 2));
        path.cubicTo(from + pull, to - pull, to);
        return path;
    }
    const double rail = from.y() + railDrop;
    const double corner = std::min(8.0, std::abs(way.x()) / 2);
    const double turn = std::copysign(corner, way.x());
    path.lineTo(from.x(), rail - corner);
    path.quadTo(from.x(), rail, from.x() + turn, rail);
    path.lineTo(to.x() - turn, rail);
    path.quadTo(to.x(), rail, to.x(), rail + corner);
    path.lineTo(to);
    return path;
}

} // namespace sandtable
