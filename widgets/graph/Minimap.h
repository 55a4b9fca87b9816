#pragma once

#include <QWidget>

namespace sandtable {

class GraphView;

/// The whole graph in a corner of its view, while some of it is out of sight. Click or drag to go
/// there.
class Minimap final : public QWidget {
public:
    explicit Minimap(GraphView& view);

    /// After the graph has changed.
    void redraw();
    /// After the view has moved.
    void follow();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QTransform fromScene() const;

    GraphView& m_view;
    QRectF m_content;
    QPixmap m_picture; ///< Null until it is next needed.
};

} // namespace sandtable
