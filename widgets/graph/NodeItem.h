#pragma once

#include "brain/Tick.h"
#include "widgets/common/Icons.h"

#include <QPainterPath>

namespace sandtable {

/// A node on the canvas, as tall as its text needs. It only draws: the view handles all input.
class NodeItem {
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
        bool runs = false; ///< Whether it can be reached from the root, and is not absent.
        bool isDisabled = false;
        int foldedNodes = 0; ///< How many it hides.
        bool selected = false;
        std::optional<Severity> problem;
        QString problemText;
        bool operator==(const Face&) const = default;
    };

    explicit NodeItem(Id id) : m_id(std::move(id)) {}

    const Id& id() const { return m_id; }
    const Face& face() const { return m_face; }
    void setFace(const Face& face);
    NodeActivity activity() const { return m_activity; }
    void setActivity(NodeActivity activity) { m_activity = activity; }
    bool isVisible() const { return m_isVisible; }
    void setVisible(bool visible) { m_isVisible = visible; }
    /// All its text, line by line, as it is drawn.
    QStringList lines() const { return m_titleLines + m_captionLines; }

    // In scene coordinates.
    const QPointF& pos() const { return m_centre; }
    void setPos(const QPointF& centre) { m_centre = centre; }
    /// With its marks and its glow.
    QRectF bounds() const { return body().adjusted(-8, -26, 10, 12); }
    QRectF body() const { return m_body.translated(pos()); }
    QPointF inPort() const { return pos() + QPointF(0, m_body.top()); }
    QPointF outPort() const { return pos() + QPointF(0, m_body.bottom()); }
    bool hasOutPort() const;
    bool isTransition() const { return isLabel() && m_face.type->descriptor.id == "transition"; }
    bool isKind(NodeKind kind) const { return m_face.type != nullptr && m_face.type->kind == kind; }

    void paint(QPainter& painter) const;

private:
    /// A branch is only a label on its wire.
    bool isLabel() const { return isKind(NodeKind::Branch); }
    void layOutText();
    QPainterPath shapeOfBody() const;
    void paintBody(QPainter& painter) const;
    void paintText(QPainter& painter) const;
    void paintPorts(QPainter& painter) const;
    void paintBadge(QPainter& painter) const;

    QPointF m_centre;
    QRectF m_body; ///< About its centre.
    bool m_isVisible = true;
    Id m_id;
    Face m_face;
    QStringList m_titleLines;
    QStringList m_captionLines;
    QIcon m_icon;
    NodeActivity m_activity = NodeActivity::Idle;
};

} // namespace sandtable
