#include "widgets/graph/GraphView.h"

#include "agents/Definitions.h"
#include "project/GraphLayout.h"
#include "project/edits/GraphEdits.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/NodePalette.h"

#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QScrollBar>

namespace sandtable {
namespace {

constexpr double portReach = 11;

Vec2 onCanvasGrid(const QPointF& point) {
    constexpr double step = 4;
    return glm::round(Vec2(point.x(), point.y()) / step) * step;
}

} // namespace

GraphView::GraphView(Session& session, const LiveCompiler& compiler, const Player& player)
    : m_session(session), m_scene(new GraphScene(session, compiler, player, this)) {
    constexpr double extent = 2e7;
    setAccessibleName(tr("Graph canvas"));
    setScene(m_scene);
    setSceneRect(-extent, -extent, 2 * extent, 2 * extent);
    setFrameShape(NoFrame);
    setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    setViewportUpdateMode(FullViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setAcceptDrops(true);
    setMinimumSize(200, 160);
    viewport()->setMouseTracking(true);
    connect(m_scene, &GraphScene::otherGraphShown, this, &GraphView::frameAll);
    connect(&session, &Session::gestureInterrupted, this, &GraphView::endDrag);
}

void GraphView::frameAll() {
    const QRectF bounds = m_scene->itemsBoundingRect().adjusted(-4, -4, 4, 4);
    const double zoom = std::clamp(
        std::min(viewport()->width() / bounds.width(), viewport()->height() / bounds.height()),
        0.05, 1.0);
    setTransform(QTransform::fromScale(zoom, zoom));
    centerOn(bounds.center());
    m_framed = true;
}

void GraphView::bringSelectionIntoView() {
    if (const NodeItem* item = m_scene->node(m_session.selection().value_or(ObjectRef()).id)) {
        ensureVisible(item, 0, 0);
    }
}

void GraphView::searchForNode() {
    const QPoint pointer = viewport()->mapFromGlobal(QCursor::pos());
    search(mapToScene(viewport()->rect().contains(pointer) ? pointer : viewport()->rect().center()),
           {});
}

void GraphView::addNodeNearSelection(const QString& type) {
    const NodeItem* parent = m_scene->node(m_session.selection().value_or(ObjectRef()).id);
    const bool below = parent != nullptr && parent->hasOutPort();
    QPointF place = below ? parent->pos() + QPointF(0, 2 * nodeHeight)
                          : mapToScene(viewport()->rect().center());
    if (below) {
        for (const Id& child : m_scene->graph()->nodes.at(parent->id()).children) {
            const NodeItem* sibling = m_scene->node(child);
            place.rx() = std::max(place.x(), sibling != nullptr ? sibling->x() + 1 : place.x());
        }
    }
    while (m_scene->nodeAt(place - QPointF(nodeWidth / 2, 0), 14) != nullptr ||
           m_scene->nodeAt(place + QPointF(nodeWidth / 2, 0), 14) != nullptr) {
        place.rx() += 4;
    }
    addNodeAt(type, place, {.parent = below ? parent->id() : Id()});
}

void GraphView::search(const QPointF& point, const Wire& wire) {
    if (m_session.isLocked() || m_scene->graph() == nullptr) {
        return;
    }
    std::vector<NodeOffer> offers = nodeOffers(m_session.project());
    if (const NodeItem* parent = m_scene->node(wire.parent)) {
        const NodeType& above = *parent->face().type;
        std::erase_if(offers, [&](const NodeOffer& offer) {
            return standardNodes().whyMisplaced(*offer.type, &above) ||
                   (above.maxChildren() == 0 && !above.attaches(*offer.type));
        });
    }
    auto* popUp = new NodePalette(this);
    popUp->offer(std::move(offers));
    connect(popUp, &NodePalette::chosen, this,
            [this, point, wire](const QString& type) { addNodeAt(type, point, wire); });
    popUp->popUp(viewport()->mapToGlobal(mapFromScene(point)));
}

void GraphView::addNodeAt(const QString& type, const QPointF& point, Wire wire) {
    if (m_scene->graph() == nullptr) {
        return;
    }
    const ObjectRef node{ObjectKind::Node, Id::random(), m_session.shownGraph()};
    (wire.parent.empty() ? wire.parent : wire.child) = node.id;
    m_session.apply(tr("Add Node"), [&](Project& project) {
        Graph& graph = project.graphs.at(node.document).edit();
        addNode(graph, node.id, type.toStdString(), onCanvasGrid(point));
        if (graph.nodes.contains(wire.parent) && graph.nodes.contains(wire.child) &&
            !whyNotConnect(project, graph, wire.parent, wire.child)) {
            connectNodes(graph, wire.parent, wire.child);
        }
    });
    m_session.select(node);
    bringSelectionIntoView();
    setFocus();
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (m_drag != Drag::None) {
        return;
    }
    m_pressedAt = m_pointer = event->pos();
    m_moved = false;
    const QPointF point = mapToScene(event->pos());
    const NodeItem* item = m_scene->nodeAt(point, portReach);
    if (item == nullptr || event->button() == Qt::MiddleButton) {
        m_drag = event->button() == Qt::RightButton ? Drag::None : Drag::Pan;
        return;
    }
    m_session.select(ObjectRef{ObjectKind::Node, item->id(), m_session.shownGraph()});
    if (event->button() == Qt::LeftButton && !m_session.isLocked()) {
        beginDrag(*item, point);
    }
}

void GraphView::beginDrag(const NodeItem& item, const QPointF& point) {
    m_dragged = item.id();
    m_grabOffset = item.pos() - point;
    // On a low label, the ports must leave room to take hold of it.
    const double reach = std::min(portReach, item.body().height() / 5);
    if (item.hasOutPort() && QLineF(point, item.outPort()).length() < reach * 1.5) {
        m_drag = Drag::WireFromParent;
    } else if (QLineF(point, item.inPort()).length() < reach) {
        m_drag = Drag::WireFromChild;
    } else {
        m_drag = Drag::Move;
    }
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    const QPoint previous = std::exchange(m_pointer, event->pos());
    m_moved = m_moved || (m_pointer - m_pressedAt).manhattanLength() > 4;
    if (m_drag == Drag::Pan) {
        panBy(m_pointer - previous);
    } else if (m_drag == Drag::Move && m_moved) {
        m_session.preview([&](Project& project) {
            moveNode(project.graphs.at(m_session.shownGraph()).edit(), m_dragged,
                     onCanvasGrid(mapToScene(m_pointer) + m_grabOffset));
        });
    } else if (m_drag != Drag::None) {
        viewport()->update();
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (m_drag == Drag::Move) {
        m_session.commitGesture(tr("Move Node"));
    } else if (m_drag == Drag::Pan && !m_moved && event->button() == Qt::LeftButton) {
        m_session.select(std::nullopt);
    } else if (m_drag != Drag::None && m_drag != Drag::Pan && m_moved) {
        dropWire();
    }
    endDrag();
}

void GraphView::endDrag() {
    m_drag = Drag::None;
    viewport()->update();
}

GraphView::Wire GraphView::draggedWire() const {
    const NodeItem* target = m_scene->nodeAt(mapToScene(m_pointer), portReach);
    const Id other = target != nullptr ? target->id() : Id();
    return m_drag == Drag::WireFromParent ? Wire{m_dragged, other} : Wire{other, m_dragged};
}

bool GraphView::meansTransition(const Wire& wire) const {
    return m_drag == Drag::WireFromParent && !wire.child.empty() &&
           canTransit(*m_scene->graph(), wire.parent, wire.child);
}

std::optional<std::string> GraphView::whyNot(const Wire& wire) const {
    return wire.parent.empty() || wire.child.empty() || meansTransition(wire)
               ? std::nullopt
               : whyNotConnect(m_session.project(), *m_scene->graph(), wire.parent, wire.child);
}

void GraphView::dropWire() {
    const Wire wire = draggedWire();
    if (wire.parent.empty() || wire.child.empty()) {
        const double lift = wire.parent.empty() ? -nodeHeight / 2 : nodeHeight / 2;
        search(mapToScene(m_pointer) + QPointF(0, lift), wire);
    } else if (meansTransition(wire)) {
        const ObjectRef added{ObjectKind::Node, Id::random(), m_session.shownGraph()};
        m_session.apply(tr("Add Transition"), [&](Project& project) {
            addTransition(project.graphs.at(added.document).edit(), added.id, wire.parent,
                          wire.child);
        });
        m_session.select(added);
    } else if (!whyNot(wire)) {
        m_session.apply(tr("Connect Nodes"), [&](Project& project) {
            connectNodes(project.graphs.at(m_session.shownGraph()).edit(), wire.parent, wire.child);
        });
    }
}

void GraphView::drawForeground(QPainter* painter, const QRectF& /*area*/) {
    const Theme& theme = Theme::current();
    QString message;
    if (const NodeItem* from = m_scene->node(m_dragged);
        from != nullptr && m_moved &&
        (m_drag == Drag::WireFromParent || m_drag == Drag::WireFromChild)) {
        const Wire wire = draggedWire();
        const NodeItem* parent = m_scene->node(wire.parent);
        const NodeItem* child = m_scene->node(wire.child);
        message = wire.parent == wire.child ? QString() : toQt(whyNot(wire).value_or(""));
        painter->setPen(QPen(message.isEmpty() ? theme.accent : theme.error, 2));
        painter->drawPath(wireBetween(parent != nullptr ? parent->outPort() : mapToScene(m_pointer),
                                      child != nullptr ? child->inPort() : mapToScene(m_pointer)));
    }
    painter->resetTransform();
    const QRect area = viewport()->rect().adjusted(24, 12, -24, -12);
    painter->setPen(theme.error);
    painter->drawText(area, Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap, message);
    painter->setPen(theme.muted);
    if (m_scene->graph() == nullptr) {
        painter->drawText(area, Qt::AlignCenter | Qt::TextWordWrap,
                          tr("There is no graph. Add one from the Project menu."));
    } else if (kindOf(m_session.project(), *m_scene->graph()) == GraphKind::StateMachine &&
               m_scene->graph()->nodes.size() < 4) {
        painter->drawText(
            area, Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap,
            tr("Drag from the dot under the machine to add a state. Drag from a state's dot to "
               "another state for a transition, or to empty canvas for what it does."));
    } else if (m_scene->graph()->nodes.size() < 2) {
        const bool empty = m_scene->graph()->nodes.empty();
        painter->drawText(
            area,
            Qt::AlignHCenter | Qt::TextWordWrap | (empty ? Qt::AlignVCenter : Qt::AlignBottom),
            empty ? tr("Double-click here to add the first node.\nA Reactive Selector "
                       "is a good start.")
                  : tr("Drag from the dot under a node to give it a child."));
    }
}

void GraphView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (m_framed) {
        frameAll();
    }
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    const NodeItem* item = m_scene->nodeAt(mapToScene(event->pos()), portReach);
    const Id called = item != nullptr ? calledGraph(m_scene->graph()->nodes.at(item->id())) : Id();
    if (event->button() == Qt::LeftButton && item == nullptr) {
        search(mapToScene(event->pos()), {});
    } else if (event->button() == Qt::LeftButton && !called.empty()) {
        m_session.select(ObjectRef{ObjectKind::Graph, called});
    } else {
        mousePressEvent(event);
    }
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    if (m_scene->nodeAt(mapToScene(event->pos()), portReach) == nullptr) {
        search(mapToScene(event->pos()), {});
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

void GraphView::wheelEvent(QWheelEvent* event) {
    const QPoint pointer = event->position().toPoint();
    const QPointF anchor = mapToScene(pointer);
    const double zoom =
        std::clamp(transform().m11() * std::pow(1.0015, event->angleDelta().y()), 0.05, 3.0);
    setTransform(QTransform::fromScale(zoom, zoom));
    panBy(pointer - mapFromScene(anchor));
}

void GraphView::panBy(const QPoint& pixels) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
    m_framed = m_framed && pixels.isNull();
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        m_session.cancelGesture();
        endDrag();
    } else {
        QGraphicsView::keyPressEvent(event);
    }
}

void GraphView::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void GraphView::dragMoveEvent(QDragMoveEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(nodeTypeMime));
}

void GraphView::dropEvent(QDropEvent* event) {
    addNodeAt(QString::fromUtf8(event->mimeData()->data(nodeTypeMime)),
              mapToScene(event->position().toPoint()), {});
    event->acceptProposedAction();
}

} // namespace sandtable
