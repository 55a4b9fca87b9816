#pragma once

#include "widgets/graph/Gestures.h"
#include "widgets/graph/NodeAdder.h"

#include <QGraphicsView>

namespace sandtable {

class Breadcrumbs;
class Minimap;

/// The node canvas. It pans and zooms, and hands each drag to a Gesture.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    /// The property that keeps one of the view's actions out of a node's menu.
    static constexpr const char* canvasOnly = "canvasOnly";

    GraphView(Session& session, const LiveCompiler& compiler, const Player& player);

    Session& session() const { return m_session; }
    GraphScene& graphScene() const { return *m_scene; }
    NodeAdder& adder() { return m_adder; }
    Breadcrumbs& breadcrumbs() const { return *m_breadcrumbs; }

    double zoom() const { return transform().m11(); }
    QRectF visibleArea() const;
    /// The pointer if it is over the canvas, or else the canvas's middle.
    QPointF pointOfInterest() const;
    void frameAll();
    void zoomBy(double factor, const QPoint& about);
    void panTo(const QPointF& centre);
    void bringSelectionIntoView();

    /// One undo step on the graph shown.
    void editGraph(const QString& label, const std::function<void(Graph&)>& edit,
                   const QString& mergeKey = {});
    /// At any zoom, a node can be hit from a few pixels away, but not from a comment's title.
    const NodeItem* nodeAt(const QPointF& point) const;
    /// A wire from a parent to a child, other than those of the node `except`.
    const CanvasWire* wireAt(const QPointF& point, const Id& except = {}) const;

Q_SIGNALS:
    /// For the status line.
    void reported(const QString& message);
    /// For others to draw over the nodes, in scene coordinates.
    void painting(QPainter& painter);

protected:
    void drawForeground(QPainter* painter, const QRectF& area) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int across, int down) override;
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
    void pressOnNode(const NodeItem& item, const QPointF& point, bool extendsSelection);
    void click(const QMouseEvent& event);
    void showMenuAt(const QPoint& position);
    void cancelGesture();
    void panBy(const QPoint& pixels);
    QString advice() const;

    Session& m_session;
    GraphScene* m_scene;
    Breadcrumbs* m_breadcrumbs;
    Minimap* m_minimap;
    NodeAdder m_adder{*this};
    std::unique_ptr<Gesture> m_gesture;
    Qt::MouseButton m_button = Qt::NoButton; ///< The one whose press is being followed.
    bool m_pans = false;
    QPoint m_pressedAt;
    QPoint m_pointer;
    bool m_moved = false;
    bool m_framed = true; ///< Until the designer moves the view, a resize frames the graph again.
};

} // namespace sandtable
