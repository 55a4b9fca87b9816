#pragma once

#include "brain/Tick.h"
#include "widgets/common/Icons.h"

#include <QGraphicsItem>

namespace sandtable {

/// A node on the canvas. It only draws: the view handles all input.
class NodeItem final : public QGraphicsItem {
public:
    struct Face {
        const NodeType* type = nullptr; ///< Null if unknown.
        QString title;
        QString caption;
        int order = 0; ///< Among its siblings, from 1; 0 if it has none.
        bool isRoot = false;
        bool runs = false; ///< Whether it can be reached from the root.
        bool selected = false;
        std::optional<Severity> problem;
        bool operator==(const Face&) const = default;
    };

    explicit NodeItem(Id id) : m_id(std::move(id)) {}

    const Id& id() const { return m_id; }
    const Face& face() const { return m_face; }
    void setFace(const Face& face);
    NodeActivity activity() const { return m_activity; }
    void setActivity(NodeActivity activity);

    // In scene coordinates.
    QRectF body() const;
    QPointF inPort() const;
    QPointF outPort() const;
    bool hasOutPort() const { return m_face.type != nullptr && m_face.type->maxChildren() > 0; }

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintText(QPainter& painter) const;
    void paintPorts(QPainter& painter) const;
    void paintBadge(QPainter& painter) const;

    Id m_id;
    Face m_face;
    QIcon m_icon;
    NodeActivity m_activity = NodeActivity::Idle;
};

/// The curve from a parent's port down to a child's.
QPainterPath wireBetween(const QPointF& from, const QPointF& to);

} // namespace sandtable
