#include "widgets/graph/GraphScene.h"

#include "agents/Components.h"
#include "project/GraphLayout.h"
#include "project/GraphWalk.h"
#include "project/Sections.h"
#include "widgets/common/QtText.h"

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

    std::map<Id, NodeItem::Face> faces;
    for (const NodeVisit& visit : walkFromRoot(shown)) {
        faces[visit.id] = {.isRoot = !visit.parent, .runs = true};
    }
    m_wires.clear();
    for (const auto& [id, parent] : shown.nodes) {
        for (int order = 1; const Id& child : parent.children) {
            faces[child].order = parent.children.size() > 1 ? order++ : 0;
            if (node(child) != nullptr) {
                m_wires.emplace_back(node(id), node(child));
            }
        }
    }
    const std::string file = fileOf(m_session.project(), {ObjectKind::Graph, m_graph});
    for (const Problem& problem : m_compiler.latest().problems) {
        if (problem.file == file && !faces[problem.object].problem) {
            faces[problem.object].problem = problem.severity;
        }
    }
    for (const auto& [id, item] : m_items) {
        refreshNode(*item, faces[id]);
    }
    showActivity();
    update();
    if (otherGraph) {
        Q_EMIT otherGraphShown();
    }
}

void GraphScene::refreshNode(NodeItem& item, NodeItem::Face face) const {
    const Project& project = m_session.project();
    const ObjectRef object{ObjectKind::Node, item.id(), m_graph};
    const GraphNode& source = graph()->nodes.at(item.id());
    face.type = standardNodes().find(source.type);
    face.title = toQt(findName(project, object).value_or(""));
    face.selected = m_session.isSelected(object);
    face.caption = tr("Unknown type");
    QString help;
    if (face.type != nullptr) {
        const TypeDescriptor& descriptor = face.type->descriptor;
        // A node that has a name of its own must still show how it runs its children.
        const bool showsType = !source.name.empty() && descriptor.fields.empty();
        face.caption =
            toQt(showsType ? descriptor.label
                           : face.type->captionFor(sectionsOf(project, object)[0].resolved()));
        help = toQt(descriptor.help);
    }
    item.setFace(face);
    item.setZValue(face.selected ? 1 : 0);
    item.setToolTip(plainTip(QString("%1: %2\n%3").arg(face.title, face.caption, help)));
}

const ActorDefinition* GraphScene::watchedActor() const {
    const Frame* frame = m_player.frame().get();
    if (frame == nullptr || !frame->watched) {
        return nullptr;
    }
    // A frame can still be of the graph that was shown before.
    const ActorDefinition& actor = m_player.bundle()->levels.front().actors[*frame->watched];
    return actor.component(brainComponent())->get<Id>("graph") == m_graph ? &actor : nullptr;
}

QString GraphScene::watchedName() const {
    const ActorDefinition* actor = watchedActor();
    return actor != nullptr ? toQt(actor->name) : QString();
}

void GraphScene::showActivity() {
    std::map<Id, NodeActivity> activities;
    if (watchedActor() != nullptr) {
        const std::vector<GraphDefinition>& graphs = m_player.bundle()->ai.graphs;
        const auto running = std::ranges::find(graphs, m_graph, &GraphDefinition::id);
        for (std::size_t index = 0; const NodeActivity activity : m_player.frame()->activity) {
            activities[running->nodes[index++].id] = activity;
        }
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
    for (const bool running : {false, true}) {
        painter->setPen(running ? QPen(theme.running, 3) : QPen(withAlpha(theme.muted, 170), 1.6));
        for (const auto& [parent, child] : m_wires) {
            if ((child->activity() == NodeActivity::Running) == running &&
                area.intersects((parent->body() | child->body()).adjusted(0, -100, 0, 100))) {
                painter->drawPath(wireBetween(parent->outPort(), child->inPort()));
            }
        }
    }
}

} // namespace sandtable
