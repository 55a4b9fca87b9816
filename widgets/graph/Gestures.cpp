#include "widgets/graph/Gestures.h"

#include "project/GraphWalk.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/Restructure.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/GraphView.h"

#include <QPainter>

namespace sandtable {
namespace {

class NodeDrag final : public Gesture {
public:
    NodeDrag(GraphView& view, const NodeItem& held, const QPointF& start)
        : Gesture(view), m_held(held.id()), m_origin(held.pos()), m_grabOffset(held.pos() - start),
          m_nodes(withFoldedAway(*scene().graph(), session().selectedNodes())) {
        const Graph& graph = *scene().graph();
        const std::set<Id> moving(m_nodes.begin(), m_nodes.end());
        const QRectF visible = view.visibleArea();
        for (const NodeItem* item : scene().shownNodes()) {
            if (!moving.contains(item->id()) && visible.contains(item->pos())) {
                m_anchors.push_back(item->pos());
            }
        }
        m_canInsert = session().selectedNodes().size() == 1 && parentOf(graph, m_held).empty() &&
                      graph.root != m_held;
    }

    void moveTo(const QPointF& point, Qt::KeyboardModifiers modifiers) override {
        repaintGuides();
        m_guides.clear();
        const QPointF wanted = point + m_grabOffset;
        const QPointF place =
            modifiers.testFlag(Qt::ControlModifier) ? QPointF(wanted.toPoint()) : snapped(wanted);
        scene().displace(m_nodes, place - m_origin - std::exchange(m_shift, place - m_origin));
        repaintGuides();
        if (m_canInsert) {
            const CanvasWire* underPointer = view().wireAt(point, m_held);
            aimAt(underPointer != nullptr ? underPointer : view().wireAt(place, m_held));
        }
    }

    void finish() override {
        const bool inserts = !m_below.empty() && m_refusal.isEmpty();
        view().editGraph(inserts ? GraphView::tr("Insert Node") : GraphView::tr("Move"),
                         [&](Graph& graph) {
                             moveNodes(graph, m_nodes, toVec2(m_shift));
                             if (inserts) {
                                 insertAbove(graph, m_held, m_below);
                             }
                         });
    }

    void paint(QPainter& painter) const override {
        const Theme& theme = Theme::current();
        painter.setPen(QPen(withAlpha(theme.accent, 150), 0));
        painter.drawLines(m_guides);
        painter.strokePath(m_aimedWire, QPen(m_refusal.isEmpty() ? theme.accent : theme.error, 3));
    }

    QString refusal() const override { return m_refusal; }

private:
    /// In line with the nearest node that is almost so, or else on the grid.
    QPointF snapped(const QPointF& wanted) {
        const double reach = std::min(6 / view().zoom(), 12.0);
        QPointF place = onCanvasGrid(wanted);
        std::array<const QPointF*, 2> nearest{};
        for (const QPointF& anchor : m_anchors) {
            const QPointF gap = anchor - wanted;
            for (const int axis : {0, 1}) {
                if (std::abs(axis == 0 ? gap.x() : gap.y()) <= reach &&
                    (nearest[axis] == nullptr ||
                     gap.manhattanLength() < (*nearest[axis] - wanted).manhattanLength())) {
                    nearest[axis] = &anchor;
                }
            }
        }
        place = {(nearest[0] != nullptr ? *nearest[0] : place).x(),
                 (nearest[1] != nullptr ? *nearest[1] : place).y()};
        for (const QPointF* anchor : nearest) {
            if (anchor != nullptr) {
                m_guides << QLineF(*anchor, place);
            }
        }
        return place;
    }

    void repaintGuides() const {
        for (const QLineF& guide : m_guides) {
            scene().update(QRectF(guide.p1(), guide.p2()).normalized().adjusted(-2, -2, 2, 2));
        }
    }

    void aimAt(const CanvasWire* wire) {
        const Id below = wire != nullptr ? wire->child->id() : Id();
        if (std::exchange(m_below, below) == below) {
            return;
        }
        const Project& project = session().project();
        const Graph& graph = *scene().graph();
        auto cause = below.empty()
                         ? std::nullopt
                         : whyNotInsert(project, graph, graph.nodes.at(m_held).type, below);
        if (!below.empty() && !cause) {
            cause = std::ranges::count(lineageOf(graph, below), m_held) > 0
                        ? "A node cannot go below itself."
                        : whyNotConnect(project, graph, m_held, below);
        }
        m_refusal = toQt(cause.value_or(""));
        m_aimedWire = wire != nullptr ? wire->path : QPainterPath();
        view().viewport()->update();
    }

    Id m_held;
    QPointF m_origin;
    QPointF m_grabOffset;
    std::vector<Id> m_nodes;
    std::vector<QPointF> m_anchors;
    QPointF m_shift;
    QList<QLineF> m_guides;
    bool m_canInsert = false;
    Id m_below; ///< The child at the end of the wire that it is over.
    QPainterPath m_aimedWire;
    QString m_refusal;
};

class WireDrag final : public Gesture {
public:
    WireDrag(GraphView& view, const NodeItem& from, bool fromParent)
        : Gesture(view), m_fromParent(fromParent) {
        (fromParent ? m_parent : m_child) = from.id();
    }

    void moveTo(const QPointF& point, Qt::KeyboardModifiers /*modifiers*/) override {
        const NodeItem* target = view().nodeAt(point);
        (m_fromParent ? m_child : m_parent) = target != nullptr ? target->id() : Id();
        m_pointer = point;
        view().viewport()->update();
    }

    void finish() override {
        if (m_parent.empty() || m_child.empty()) {
            view().adder().searchForNodeAt(
                m_pointer + QPointF(0, m_fromParent ? nodeHeight / 2 : -nodeHeight / 2),
                {m_parent, m_child});
        } else if (meansTransition()) {
            const Id added = Id::random();
            view().editGraph(GraphView::tr("Add Transition"),
                             [&](Graph& graph) { addTransition(graph, added, m_parent, m_child); });
            session().selectNodes({added});
        } else if (m_parent != m_child && refusal().isEmpty()) {
            view().editGraph(GraphView::tr("Connect Nodes"),
                             [&](Graph& graph) { connectNodes(graph, m_parent, m_child); });
        }
    }

    void paint(QPainter& painter) const override {
        const NodeItem* parent = scene().node(m_parent);
        const NodeItem* child = scene().node(m_child);
        painter.strokePath(
            wireBetween(parent != nullptr ? parent->outPort() : m_pointer,
                        child != nullptr ? child->inPort() : m_pointer),
            QPen(refusal().isEmpty() ? Theme::current().accent : Theme::current().error, 2));
    }

    QString refusal() const override {
        if (m_parent.empty() || m_child.empty() || m_parent == m_child || meansTransition()) {
            return {};
        }
        return toQt(
            whyNotConnect(session().project(), *scene().graph(), m_parent, m_child).value_or(""));
    }

private:
    bool meansTransition() const {
        return m_fromParent && canTransit(*scene().graph(), m_parent, m_child);
    }

    bool m_fromParent;
    Id m_parent;
    Id m_child;
    QPointF m_pointer;
};

class CommentDrag final : public Gesture {
public:
    CommentDrag(GraphView& view, const CommentFrame& comment, const QPointF& start)
        : Gesture(view), m_id(comment.id), m_start(start), m_before(comment.area),
          m_area(comment.area), m_resizes(comment.grip().contains(start)) {
        if (!m_resizes) {
            m_nodes = nodesWithin(*scene().graph(), scene().graph()->comments.at(m_id));
        }
    }

    void moveTo(const QPointF& point, Qt::KeyboardModifiers /*modifiers*/) override {
        const QPointF shift = onCanvasGrid(point - m_start);
        const QRectF area =
            m_resizes
                ? QRectF(m_before.topLeft(),
                         (m_before.size() + QSizeF(shift.x(), shift.y())).expandedTo({96, 56}))
                : m_before.translated(shift);
        scene().displace(m_nodes, area.topLeft() - m_area.topLeft());
        scene().reshapeComment(m_id, m_area = area);
    }

    void finish() override {
        view().editGraph(
            m_resizes ? GraphView::tr("Resize Comment") : GraphView::tr("Move Comment"),
            [&](Graph& graph) {
                moveNodes(graph, m_nodes, toVec2(m_area.topLeft() - m_before.topLeft()));
                graph.comments.at(m_id).position = toVec2(m_area.topLeft());
                graph.comments.at(m_id).size = {m_area.width(), m_area.height()};
            });
    }

private:
    Id m_id;
    QPointF m_start;
    QRectF m_before;
    QRectF m_area;
    bool m_resizes;
    std::vector<Id> m_nodes;
};

class BoxDrag final : public Gesture {
public:
    BoxDrag(GraphView& view, const QPointF& start, bool addsToSelection)
        : Gesture(view), m_start(start), m_adds(addsToSelection) {}

    void moveTo(const QPointF& point, Qt::KeyboardModifiers /*modifiers*/) override {
        m_box = QRectF(m_start, point).normalized();
        view().viewport()->update();
    }

    void finish() override {
        std::vector<Id> nodes = m_adds ? session().selectedNodes() : std::vector<Id>();
        for (const NodeItem* item : scene().shownNodes()) {
            if (m_box.intersects(item->body()) && !(m_adds && item->face().selected)) {
                nodes.push_back(item->id());
            }
        }
        session().selectNodes(nodes);
    }

    void paint(QPainter& painter) const override {
        painter.setPen(QPen(Theme::current().accent, 0));
        painter.setBrush(withAlpha(Theme::current().accent, 30));
        painter.drawRect(m_box);
    }

private:
    QPointF m_start;
    bool m_adds;
    QRectF m_box;
};

} // namespace

Gesture::Gesture(GraphView& view) : m_view(view) {}

GraphScene& Gesture::scene() const {
    return m_view.graphScene();
}

Session& Gesture::session() const {
    return m_view.session();
}

std::unique_ptr<Gesture> dragNodes(GraphView& view, const NodeItem& held, const QPointF& start) {
    return std::make_unique<NodeDrag>(view, held, start);
}

std::unique_ptr<Gesture> dragWire(GraphView& view, const NodeItem& from, bool fromParent) {
    return std::make_unique<WireDrag>(view, from, fromParent);
}

std::unique_ptr<Gesture> dragComment(GraphView& view, const CommentFrame& comment,
                                     const QPointF& start) {
    return std::make_unique<CommentDrag>(view, comment, start);
}

std::unique_ptr<Gesture> dragBox(GraphView& view, const QPointF& start, bool addsToSelection) {
    return std::make_unique<BoxDrag>(view, start, addsToSelection);
}

QPointF onCanvasGrid(const QPointF& point) {
    constexpr double step = 4;
    return QPointF((point / step).toPoint()) * step;
}

} // namespace sandtable
