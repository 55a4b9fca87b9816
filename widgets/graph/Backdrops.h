#pragma once

#include "project/Project.h"
#include "widgets/graph/NodeItem.h"

namespace sandtable {

/// A comment as the canvas shows it.
struct CommentFrame {
    CommentFrame(Id comment, const Comment& source);

    QRectF titleBar() const;
    /// Dragging this resizes it.
    QRectF grip() const { return {area.bottomRight() - QPointF(16, 16), area.bottomRight()}; }
    void paintFrame(QPainter& painter, bool selected) const;
    /// Opaque, and painted after the wires, so that none runs through the text.
    void paintTitle(QPainter& painter) const;

    Id id;
    QRectF area;
    QString title;
    QString note;
    QColor colour;
};

/// The frame round a machine, or a state that has states inside it.
struct RegionFrame {
    const NodeItem* owner = nullptr;
    std::vector<const NodeItem*> members;
    int innerLevels = 0; ///< Each takes a margin of its own.
    QRectF area;

    QRectF measure() const;
    void paint(QPainter& painter) const;
};

/// `shownItem` gives null for a node that is hidden.
std::vector<RegionFrame> regionsOf(const Graph& graph,
                                   const std::function<const NodeItem*(const Id&)>& shownItem);

void paintDotGrid(QPainter& painter, const QRectF& area);

} // namespace sandtable
