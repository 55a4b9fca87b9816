#include "widgets/graph/GraphScene.h"

#include "project/GraphLayout.h"
#include "project/NodeTypes.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/NodeFaces.h"

#include <QPainter>

namespace sandtable {

GraphScene::GraphScene(const Session& session, const LiveCompiler& compiler, const Player& player,
                       QObject* parent)
    : QGraphicsScene(parent), m_session(session), m_compiler(compiler), m_player(player) {
    setItemIndexMethod(NoIndex);
    connect(&session, &Session::opened, this, [this] { m_graph = {}; });
    connect(&session, &Session::projectChanged, this, &GraphScene::refresh);
    connect(&session, &Session::selectionChanged, this, &GraphScene::refresh);
    connect(&compiler, &LiveCompiler::compiled, this, &GraphScene::refresh);
    connect(&player, &Player::frameChanged, this, &GraphScene::showActivity);
}

const Graph* GraphScene::graph() const {
    return findDocument(m_session.project().graphs, m_session.shownGraph());
}

const NodeItem* GraphScene::node(const Id& id) const {
    NodeItem* const* item = findIn(m_items, id);
    return item != nullptr ? *item : nullptr;
}

const NodeItem* GraphScene::nodeAt(const QPointF& point, double margin) const {
    const QMarginsF grown(margin, margin, margin, margin);
    for (const QGraphicsItem* item : items(QRectF(point, QSizeF(1, 1)) + grown)) {
        if (const auto* found = static_cast<const NodeItem*>(item);
            (found->body() + grown).contains(point)) {
            return found;
        }
    }
    return nullptr;
}

void GraphScene::refresh() {
    static const Graph none;
    const Graph& shown = graph() != nullptr ? *graph() : none;
    const bool otherGraph =
        std::exchange(m_graph, m_session.shownGraph()) != m_session.shownGraph();
    std::erase_if(m_items, [&](const auto& entry) {
        const bool gone = !shown.nodes.contains(entry.first);
        if (gone) {
            delete entry.second;
        }
        return gone;
    });
    for (const auto& [id, place] : completeLayout(shown)) {
        NodeItem*& item = m_items[id];
        if (item == nullptr) {
            addItem(item = new NodeItem(id));
        }
        item->setPos(place.x, place.y);
    }
    m_wires.clear();
    if (graph() != nullptr) {
        refreshFaces();
        refreshWires();
    }
    showActivity();
    update();
    if (otherGraph) {
        Q_EMIT otherGraphShown();
    }
}

void GraphScene::refreshFaces() {
    std::map<Id, NodeItem::Face> faces = facesOf(m_session.project(), m_graph);
    const std::string file = fileOf(m_session.project(), {ObjectKind::Graph, m_graph});
    for (const Problem& problem : m_compiler.latest().problems) {
        if (problem.file == file && !faces[problem.object].problem) {
            faces[problem.object].problem = problem.severity;
        }
    }
    for (const auto& [id, item] : m_items) {
        NodeItem::Face& face = faces[id];
        face.selected = m_session.isSelected({ObjectKind::Node, id, m_graph});
        item->setFace(face);
        item->setZValue(face.selected ? 1 : 0);
        item->setToolTip(plainTip(QString("%1: %2\n%3").arg(face.title, face.caption, face.help)));
    }
}

void GraphScene::refreshWires() {
    for (const auto& [id, parent] : graph()->nodes) {
        for (const Id& childId : parent.children) {
            const NodeItem* child = node(childId);
            if (child == nullptr) {
                continue;
            }
            CanvasWire wire{.parent = node(id),
                            .child = child,
                            .target = node(targetState(graph()->nodes.at(childId)))};
            if (wire.target != nullptr) {
                wire.kind = CanvasWire::Kind::Transition;
            } else if (child->face().type != nullptr &&
                       child->face().type->kind == NodeKind::State) {
                wire.kind = CanvasWire::Kind::Holds;
            }
            m_wires.push_back(wire);
        }
    }
}

const ActorDefinition* GraphScene::watchedActor() const {
    const Frame* frame = m_player.frame().get();
    // A frame can still be of the graph that was shown before.
    if (frame == nullptr || !frame->watched || frame->graph != m_graph) {
        return nullptr;
    }
    return &m_player.bundle()->levels.front().actors[*frame->watched];
}

QString GraphScene::watchedName() const {
    const ActorDefinition* actor = watchedActor();
    return actor != nullptr ? toQt(actor->name) : QString();
}

void GraphScene::showActivity() {
    std::map<Id, NodeActivity> activities;
    if (watchedActor() != nullptr) {
        activities = m_player.frame()->activity;
    }
    for (const auto& [id, item] : m_items) {
        if (item->activity() != activities[id]) {
            item->setActivity(activities[id]);
            update(); // Its wire changes too.
        }
    }
}

void GraphScene::drawBackground(QPainter* painter, const QRectF& area) {
    const Theme& theme = Theme::current();
    painter->fillRect(area, theme.canvas);
    constexpr int pitch = 24;
    if (painter->transform().m11() > 0.5) {
        QPolygonF dots;
        const QRect cells = QRectF(area.topLeft() / pitch, area.size() / pitch).toAlignedRect();
        for (int y = cells.top(); y <= cells.bottom() + 1; ++y) {
            for (int x = cells.left(); x <= cells.right() + 1; ++x) {
                dots << QPointF(x, y) * pitch;
            }
        }
        painter->setPen(QPen(theme.border, 1.6));
        painter->drawPoints(dots);
    }
    // Running wires last, so that they lie over the ones they share a port with.
    for (const bool lit : {false, true}) {
        for (const CanvasWire& wire : m_wires) {
            if (wire.isLit() == lit && area.intersects(wire.bounds())) {
                wire.paint(*painter);
            }
        }
    }
}

} // namespace sandtable
