#pragma once

#include "widgets/graph/NodeItem.h"

namespace sandtable {

/// QRectF::intersects is not inline, and a repaint asks this of every node and wire.
inline bool overlap(const QRectF& one, const QRectF& other) {
    return one.left() <= other.right() && other.left() <= one.right() &&
           one.top() <= other.bottom() && other.top() <= one.bottom();
}

/// The line into a node on the canvas. A transition's goes on through its label to a state.
struct CanvasWire {
    const NodeItem* parent = nullptr;
    const NodeItem* child = nullptr;
    const NodeItem* target = nullptr; ///< Where a transition leads; null for any other wire.
    QPainterPath path;
    QRectF bounds;

    bool isLit() const;
    bool passesNear(const QPointF& point, double reach) const;
    void paint(QPainter& painter) const;
};

/// Works out the paths of the wires with an end that has moved, and of the transitions that share a
/// state with those. Gives the areas in which something changed.
std::vector<QRectF> routeWires(std::span<CanvasWire> wires, std::vector<const NodeItem*> moved);

/// From a parent's port to a child's. Siblings share a rail, so that a wide row stays clear.
QPainterPath wireBetween(const QPointF& from, const QPointF& to);

} // namespace sandtable
