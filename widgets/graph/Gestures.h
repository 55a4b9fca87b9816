#pragma once

#include "widgets/graph/GraphScene.h"

namespace sandtable {

class GraphView;

/// One drag on the canvas, from the press to the release. Points are in scene coordinates.
class Gesture {
public:
    explicit Gesture(GraphView& view);
    virtual ~Gesture() = default;

    virtual void moveTo(const QPointF& point, Qt::KeyboardModifiers modifiers) = 0;
    /// Only after a move. A gesture that is destroyed without this has changed nothing.
    virtual void finish() = 0;
    virtual void paint(QPainter& /*painter*/) const {}
    /// Why letting go here would do nothing.
    virtual QString refusal() const { return {}; }

protected:
    GraphView& view() const { return m_view; }
    GraphScene& scene() const;
    Session& session() const;

private:
    GraphView& m_view;
};

/// Moves the selected nodes. One that has no parent can be dropped on a wire, to go between its
/// ends.
std::unique_ptr<Gesture> dragNodes(GraphView& view, const NodeItem& held, const QPointF& start);
std::unique_ptr<Gesture> dragWire(GraphView& view, const NodeItem& from, bool fromParent);
/// By its title it moves, with the nodes in it. By its grip it is resized.
std::unique_ptr<Gesture> dragComment(GraphView& view, const CommentFrame& comment,
                                     const QPointF& start);
std::unique_ptr<Gesture> dragBox(GraphView& view, const QPointF& start, bool addsToSelection);

/// The nearest point of the grid that nodes snap to.
QPointF onCanvasGrid(const QPointF& point);

inline Vec2 toVec2(const QPointF& point) {
    return {point.x(), point.y()};
}

} // namespace sandtable
