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
        QString help;
        bool isNamed = false;
        int order = 0; ///< Among its siblings, from 1; 0 if it has none.
        QString role;  ///< Shown in place of the number: "yes", "else".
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
    bool hasOutPort() const;

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    /// A branch is only a label on its wire.
    bool isLabel() const;
    QString labelText() const;
    void paintText(QPainter& painter) const;
    void paintPorts(QPainter& painter) const;
    void paintBadge(QPainter& painter) const;

    Id m_id;
    Face m_face;
    QRectF m_body;
    QIcon m_icon;
    NodeActivity m_activity = NodeActivity::Idle;
};

} // namespace sandtable
