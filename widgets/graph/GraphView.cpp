#include "widgets/graph/GraphView.h"

#include "widgets/common/QtText.h"
#include "widgets/graph/Breadcrumbs.h"
#include "widgets/graph/KeyboardMoves.h"
#include "widgets/graph/Minimap.h"
#include "widgets/graph/NodePalette.h"

#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

namespace sandtable {
namespace {

constexpr double portReach = 11;
constexpr double leastZoom = 0.002;

bool extendsSelection(const QMouseEvent& event) {
    return event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

} // namespace

GraphView::GraphView(Session& session, const LiveCompiler& compiler, const Player& player)
    : m_session(session), m_scene(new GraphScene(session, compiler, player, this)),
      m_breadcrumbs(new Breadcrumbs(session, *m_scene, this)), m_minimap(new Minimap(*this)) {
    setAccessibleName(tr("Graph canvas"));
    setScene(m_scene);
    setFrameShape(NoFrame);
    setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    setViewportUpdateMode(BoundingRectViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setAcceptDrops(true);
    setMinimumSize(200, 160);
    connect(m_scene, &GraphScene::otherGraphShown, this, &GraphView::frameAll);
    connect(m_scene, &GraphScene::contentChanged, m_minimap, &Minimap::redraw);
    connect(m_breadcrumbs, &Breadcrumbs::moved, this, &GraphView::frameAll);
    connect(&session, &Session::gestureInterrupted, this, &GraphView::cancelGesture);
    // A key can show another graph while the button is down.
    connect(&session, &Session::selectionChanged, this, &GraphView::cancelGesture);
}

QRectF GraphView::visibleArea() const {
    return mapToScene(viewport()->rect()).boundingRect();
}

QPointF GraphView::pointOfInterest() const {
    const QPoint pointer = viewport()->mapFromGlobal(QCursor::pos());
    return mapToScene(viewport()->rect().contains(pointer) ? pointer : viewport()->rect().center());
}

void GraphView::frameAll() {
    const QRectF bounds = m_scene->contentBounds().adjusted(-8, -8, 8, 8);
    const int covered = m_breadcrumbs->canGoUp() ? 36 : 0;
    const double fit = std::clamp(std::min(viewport()->width() / bounds.width(),
                                           (viewport()->height() - covered) / bounds.height()),
                                  leastZoom, 1.0);
    setTransform(QTransform::fromScale(fit, fit));
    centerOn(bounds.center() - QPointF(0, covered / (2 * fit)));
    m_framed = true;
    m_minimap->follow();
}

void GraphView::zoomBy(double factor, const QPoint& about) {
    const QPointF anchor = mapToScene(about);
    const double next = std::clamp(zoom() * factor, std::min(zoom(), 0.05), 3.0);
    setTransform(QTransform::fromScale(next, next));
    panBy(about - mapFromScene(anchor));
    m_framed = false;
    m_minimap->follow();
}

void GraphView::panTo(const QPointF& centre) {
    panBy(viewport()->rect().center() - mapFromScene(centre));
}

void GraphView::panBy(const QPoint& pixels) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - pixels.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - pixels.y());
    m_framed = m_framed && pixels.isNull();
}

void GraphView::bringSelectionIntoView() {
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    const auto comment = std::ranges::find(m_scene->comments(), selected.id, &CommentFrame::id);
    const NodeItem* item = selected.kind == ObjectKind::Node ? m_scene->node(selected.id) : nullptr;
    if (item == nullptr && comment == m_scene->comments().end()) {
        return;
    }
    const QRectF area = item != nullptr ? item->bounds() : comment->titleBar();
    if (zoom() < 0.5) {
        zoomBy(0.8 / zoom(), {});
        panTo(area.center());
    } else if (!visibleArea().contains(area)) {
        ensureVisible(area, viewport()->width() / 5, viewport()->height() / 4);
        m_framed = false;
    }
}

void GraphView::editGraph(const QString& label, const std::function<void(Graph&)>& edit,
                          const QString& mergeKey) {
    m_session.apply(
        label, [&](Project& project) { edit(project.graphs.at(m_session.shownGraph()).edit()); },
        mergeKey);
}

const NodeItem* GraphView::nodeAt(const QPointF& point) const {
    return m_scene->nodeAt(
        point, m_scene->commentAt(point) != nullptr ? 0 : std::max(portReach, 3 / zoom()));
}

const CanvasWire* GraphView::wireAt(const QPointF& point, const Id& except) const {
    // On a rail that several share, it is the wire whose child is nearest.
    const CanvasWire* found = nullptr;
    const auto gap = [&](const CanvasWire& wire) {
        return std::abs(wire.child->pos().x() - point.x());
    };
    for (const CanvasWire& wire : m_scene->wires()) {
        if (!wire.child->isTransition() && wire.passesNear(point, 8) &&
            wire.parent->id() != except && wire.child->id() != except &&
            (found == nullptr || gap(wire) < gap(*found))) {
            found = &wire;
        }
    }
    return found;
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (m_button != Qt::NoButton && m_button != event->button()) {
        return;
    }
    m_pressedAt = m_pointer = event->pos();
    m_moved = false;
    m_pans = event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::AltModifier);
    const QPointF point = mapToScene(event->pos());
    if (const NodeItem* item = nodeAt(point); item != nullptr && !m_pans) {
        pressOnNode(*item, point, extendsSelection(*event));
    } else if (const CommentFrame* comment = m_scene->commentAt(point);
               comment != nullptr && !m_pans) {
        const CommentFrame held = *comment;
        m_session.select(ObjectRef{ObjectKind::Comment, held.id, m_session.shownGraph()});
        // It may have been shown only for a folded node that was selected until now.
        if (std::ranges::count(m_scene->comments(), held.id, &CommentFrame::id) > 0) {
            m_gesture = dragComment(*this, held, point);
        }
    } else if (!m_pans) {
        m_gesture = dragBox(*this, point, extendsSelection(*event));
    }
    m_button = event->button();
}

void GraphView::pressOnNode(const NodeItem& item, const QPointF& point, bool extendsSelection) {
    std::vector<Id> selected =
        extendsSelection || item.face().selected ? m_session.selectedNodes() : std::vector<Id>();
    const bool leaves = std::erase(selected, item.id()) > 0 && extendsSelection;
    if (!leaves) {
        selected.push_back(item.id());
    }
    m_session.selectNodes(selected);
    if (leaves) {
        return;
    }
    // On a low label, the ports must leave room to take hold of it.
    const double reach = std::min(portReach, item.body().height() / 5);
    if (item.hasOutPort() && QLineF(point, item.outPort()).length() < reach * 1.5) {
        m_gesture = dragWire(*this, item, true);
    } else if (QLineF(point, item.inPort()).length() < reach) {
        m_gesture = dragWire(*this, item, false);
    } else {
        m_gesture = dragNodes(*this, item, point);
    }
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    if (m_button == Qt::NoButton) {
        return;
    }
    m_moved = m_moved || (event->pos() - m_pressedAt).manhattanLength() > 4;
    if (!m_moved) {
        return;
    }
    const QPoint previous = std::exchange(m_pointer, event->pos());
    if (m_pans) {
        panBy(m_pointer - previous);
    } else if (m_gesture) {
        // Past the edge, the view follows.
        const QRect inside = viewport()->rect();
        const QPoint nearest(std::clamp(m_pointer.x(), 0, inside.right()),
                             std::clamp(m_pointer.y(), 0, inside.bottom()));
        panBy((nearest - m_pointer) / 4);
        m_session.setDragging(true);
        m_gesture->moveTo(mapToScene(m_pointer), event->modifiers());
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != m_button) {
        return;
    }
    mouseMoveEvent(event);
    m_button = Qt::NoButton;
    m_session.setDragging(false);
    const std::unique_ptr<Gesture> gesture = std::move(m_gesture);
    if (!m_moved) {
        click(*event);
    } else if (gesture) {
        if (const QString refusal = gesture->refusal(); !refusal.isEmpty()) {
            Q_EMIT reported(refusal);
        }
        gesture->finish();
    }
    viewport()->update();
}

void GraphView::click(const QMouseEvent& event) {
    const QPointF point = mapToScene(event.pos());
    const NodeItem* item = nodeAt(point);
    if (event.button() == Qt::RightButton) {
        showMenuAt(event.pos());
    } else if (event.button() == Qt::LeftButton && !extendsSelection(event) &&
               (item != nullptr || m_scene->commentAt(point) == nullptr)) {
        m_session.selectNodes(item != nullptr ? std::vector{item->id()} : std::vector<Id>());
    }
}

void GraphView::showMenuAt(const QPoint& position) {
    const QPointF point = mapToScene(position);
    if (const NodeItem* item = nodeAt(point)) {
        m_session.selectNodes(item->face().selected ? m_session.selectedNodes()
                                                    : std::vector{item->id()});
    } else if (const CommentFrame* comment = m_scene->commentAt(point)) {
        m_session.select(ObjectRef{ObjectKind::Comment, comment->id, m_session.shownGraph()});
    } else {
        m_adder.searchForNodeAt(point, m_adder.wiringAt(point));
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction* action : actions()) {
        if (action->isEnabled() && !action->property(canvasOnly).toBool()) {
            menu->addAction(action);
        }
    }
    menu->popup(viewport()->mapToGlobal(position));
}

void GraphView::cancelGesture() {
    if (m_button != Qt::NoButton && !m_pans) {
        m_button = Qt::NoButton;
        m_gesture = nullptr;
        m_session.setDragging(false);
        m_scene->rebuild();
    }
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = mapToScene(event->pos());
    const NodeItem* item = nodeAt(point);
    const bool opens =
        item != nullptr && (item->isKind(NodeKind::State) || item->face().foldedNodes > 0 ||
                            !calledGraph(m_scene->graph()->nodes.at(item->id())).empty());
    if (event->button() != Qt::LeftButton || (item != nullptr && !opens) ||
        (item == nullptr && m_scene->commentAt(point) != nullptr)) {
        mousePressEvent(event);
    } else if (opens) {
        m_breadcrumbs->enter(Id(item->id()));
    } else {
        m_adder.searchForNodeAt(point, m_adder.wiringAt(point));
    }
}

// The right button pans, so its menu waits for the release. This is for the Menu key.
void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Keyboard) {
        const NodeItem* item = m_scene->node(m_session.selection().value_or(ObjectRef()).id);
        showMenuAt(mapFromScene(item != nullptr ? item->pos() : pointOfInterest()));
    }
}

void GraphView::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.0015, event->angleDelta().y()), event->position().toPoint());
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        cancelGesture();
    } else if (m_button != Qt::NoButton || !moveByKey(*this, *event)) {
        event->ignore();
    }
}

QString GraphView::advice() const {
    const Graph* graph = m_scene->graph();
    if (graph == nullptr || graph->nodes.empty()) {
        return graph == nullptr ? tr("There is no graph. Add one from the Project menu.")
                                : tr("Double-click here to add the first node.\nA Reactive "
                                     "Selector is a good start.");
    }
    if (graph->nodes.size() < 4 && kindOf(m_session.project(), *graph) == GraphKind::StateMachine) {
        return tr("Drag from the dot under the machine to add a state. Drag from a state's dot to "
                  "another state for a transition, or to empty canvas for what it does.");
    }
    const NodeItem* root = m_scene->node(graph->root);
    return graph->nodes.size() == 1 && root != nullptr && root->hasOutPort()
               ? tr("Drag from the dot under a node to give it a child.")
               : QString();
}

void GraphView::drawForeground(QPainter* painter, const QRectF& /*area*/) {
    const bool isDragging = m_gesture && m_moved;
    if (isDragging) {
        m_gesture->paint(*painter);
    }
    Q_EMIT painting(*painter);
    painter->resetTransform();
    const QRect area =
        viewport()->rect().adjusted(24, m_breadcrumbs->canGoUp() ? 40 : 12, -24, -12);
    painter->setPen(Theme::current().error);
    painter->drawText(area, Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap,
                      isDragging ? m_gesture->refusal() : QString());
    painter->setPen(Theme::current().muted);
    painter->drawText(area,
                      Qt::AlignHCenter | Qt::TextWordWrap |
                          (m_scene->shownNodes().empty() ? Qt::AlignVCenter : Qt::AlignBottom),
                      advice());
}

bool GraphView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QGraphicsView::viewportEvent(event);
    }
    const auto& help = static_cast<const QHelpEvent&>(*event);
    if (const NodeItem* item = nodeAt(mapToScene(help.pos()))) {
        const NodeItem::Face& face = item->face();
        QToolTip::showText(help.globalPos(),
                           plainTip(QString("%1: %2\n%3")
                                        .arg(face.title, face.caption,
                                             face.problem ? face.problemText : face.help)),
                           viewport(), mapFromScene(item->bounds()).boundingRect());
    }
    return true;
}

void GraphView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (m_framed) {
        frameAll();
    }
    m_minimap->follow();
}

void GraphView::scrollContentsBy(int across, int down) {
    QGraphicsView::scrollContentsBy(across, down);
    viewport()->update(); // Advice stays put, so what was drawn cannot just be shifted.
    m_minimap->follow();
}

void GraphView::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void GraphView::dragMoveEvent(QDragMoveEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(nodeTypeMime));
}

void GraphView::dropEvent(QDropEvent* event) {
    const QPointF point = mapToScene(event->position().toPoint());
    m_adder.addNodeAt(event->mimeData()->data(nodeTypeMime).toStdString(), point,
                      m_adder.wiringAt(point));
    event->acceptProposedAction();
}

} // namespace sandtable
