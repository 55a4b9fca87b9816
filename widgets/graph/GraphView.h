#pragma once

#include "widgets/graph/GraphScene.h"

#include <QGraphicsView>

namespace sandtable {

/// The node canvas: turns the mouse into edits of the graph shown.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    GraphView(Session& session, const LiveCompiler& compiler, const Player& player);

    const GraphScene& graphScene() const { return *m_scene; }
    void frameAll();
    void bringSelectionIntoView();

    /// Asks for a type, and adds such a node under the pointer.
    void searchForNode();
    /// Adds a node under the selected one if that takes children, or else beside the others.
    void addNodeNearSelection(const QString& type);

protected:
    void drawForeground(QPainter* painter, const QRectF& area) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Pan, Move, WireFromParent, WireFromChild };
    /// Either end is empty if there is no node there.
    struct Wire {
        Id parent;
        Id child;
    };

    void beginDrag(const NodeItem& item, const QPointF& point);
    void endDrag();
    Wire draggedWire() const;
    bool meansTransition(const Wire& wire) const;
    std::optional<std::string> whyNot(const Wire& wire) const;
    void dropWire();
    void search(const QPointF& point, const Wire& wire);
    /// The new node takes the empty end of `wire`, if the other end has a node.
    void addNodeAt(const QString& type, const QPointF& point, Wire wire);
    void panBy(const QPoint& pixels);

    Session& m_session;
    GraphScene* m_scene;
    Drag m_drag = Drag::None;
    Id m_dragged;
    QPoint m_pressedAt;
    QPoint m_pointer;
    QPointF m_grabOffset;
    bool m_moved = false;
    bool m_framed = true; ///< Until the designer moves the view, a resize frames the graph again.
};

} // namespace sandtable
