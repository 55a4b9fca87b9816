#pragma once

#include "widgets/graph/NodeItem.h"

namespace sandtable {

/// A line between nodes on the canvas.
struct CanvasWire {
    enum class Kind : std::uint8_t {
        Child,
        Holds, ///< From a machine or a state to a state inside it.
        Transition
    };

    Kind kind = Kind::Child;
    const NodeItem* parent = nullptr;
    const NodeItem* child = nullptr;
    const NodeItem* target = nullptr; ///< Where a transition leads; null if nowhere.

    bool isLit() const;
    QRectF bounds() const;
    void paint(QPainter& painter) const;
};

/// The curve from a parent's port down to a child's.
QPainterPath wireBetween(const QPointF& from, const QPointF& to);

} // namespace sandtable
