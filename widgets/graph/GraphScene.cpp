#include "widgets/graph/GraphScene.h"

#include "project/GraphWalk.h"
#include "project/NodeTypes.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/NodeFaces.h"

#include <QPainter>

namespace sandtable {

GraphScene::GraphScene(const Session& session, const LiveCompiler& compiler, const Player& player,
                       QObject* parent)
    : QGraphicsScene(parent), m_session(session), m_compiler(compiler), m_player(player) {
    setItemIndexMethod(NoIndex);
    setSceneRect(-2e7, -2e7, 4e7, 4e7);
    connect(&session, &Session::opened, this, [this] { m_graph = {}; });
    connect(&session, &Session::projectChanged, this, &GraphScene::rebuild);
    connect(&session, &Session::selectionChanged, this, &GraphScene::followSelection);
    connect(&compiler, &LiveCompiler::compiled, this, &GraphScene::showMarks);
    connect(&player, &Player::frameChanged, this, &GraphScene::showActivity);
}

const Graph* GraphScene::graph() const {
    return findDocument(m_session.project().graphs, m_session.shownGraph());
}

const NodeItem* GraphScene::node(const Id& id) const {
    return findIn(m_items, id);
}

const NodeItem* GraphScene::shownNode(const Id& id) const {
    const NodeItem* item = node(id);
    return item != nullptr && item->isVisible() ? item : nullptr;
}

NodeSizes GraphScene::nodeSizes() const {
    NodeSizes sizes;
    for (const auto& [id, item] : m_items) {
        sizes[id] = {item.body().width(), item.body().height()};
    }
    return sizes;
}

QRectF GraphScene::contentBounds() const {
    QRectF bounds;
    for (const NodeItem* item : m_shown) {
        bounds |= item->bounds();
    }
    for (const RegionFrame& region : m_regions) {
        bounds |= region.area;
    }
    for (const CommentFrame& comment : m_comments) {
        bounds |= comment.area | comment.titleBar();
    }
    return bounds;
}

const NodeItem* GraphScene::nodeAt(const QPointF& point, double margin) const {
    const NodeItem* found = nullptr;
    const auto rank = [&](const NodeItem* item) {
        const bool isHit = item->body().contains(point);
        return std::pair(isHit, isHit ? static_cast<double>(item->face().selected)
                                      : -QLineF(item->pos(), point).length());
    };
    for (const NodeItem* item : m_shown) {
        if (item->body().adjusted(-margin, -margin, margin, margin).contains(point) &&
            (found == nullptr || rank(item) >= rank(found))) {
            found = item;
        }
    }
    return found;
}

const CommentFrame* GraphScene::commentAt(const QPointF& point) const {
    const auto found = std::ranges::find_if(m_comments, [&](const CommentFrame& comment) {
        return comment.titleBar().contains(point) || comment.grip().contains(point);
    });
    return found == m_comments.end() ? nullptr : &*found;
}

void GraphScene::showBranch(const Id& top) {
    m_branch = top;
    rebuild();
}

void GraphScene::followSelection() {
    const std::vector<Id> selected = m_session.selectedNodes();
    if (m_graph != m_session.shownGraph() || !m_opened.empty() ||
        (!selected.empty() && shownNode(selected.back()) == nullptr)) {
        rebuild();
    } else {
        showMarks();
    }
}

void GraphScene::rebuild() {
    static const Graph none;
    const Graph& shown = graph() != nullptr ? *graph() : none;
    const bool otherGraph =
        std::exchange(m_graph, m_session.shownGraph()) != m_session.shownGraph();
    m_branch = otherGraph || !shown.nodes.contains(m_branch) ? Id() : m_branch;
    placeItems(shown);
    std::map<Id, NodeItem::Face> faces =
        graph() != nullptr ? facesOf(m_session.project(), m_graph) : decltype(faces)();
    chooseWhatShows(shown, faces);
    for (auto& [id, item] : m_items) {
        item.setFace(faces[id]);
    }
    linkItems(shown);
    listComments(shown);
    showMarks();
    showActivity();
    if (otherGraph) {
        Q_EMIT otherGraphShown();
    }
}

void GraphScene::placeItems(const Graph& shown) {
    std::erase_if(m_items, [&](const auto& entry) { return !shown.nodes.contains(entry.first); });
    for (const auto& [id, place] : completeLayout(shown)) {
        m_items.try_emplace(id, id).first->second.setPos({place.x, place.y});
    }
}

void GraphScene::chooseWhatShows(const Graph& shown, std::map<Id, NodeItem::Face>& faces) {
    // Whatever a problem or a search has selected must be seen.
    const std::vector<Id> selected = m_session.selectedNodes();
    const std::vector<Id> lineage = lineageOf(shown, selected.empty() ? Id() : selected.back());
    const bool isLoose = lineage.empty() || lineage.back() != shown.root;
    m_branch = isLoose || std::ranges::count(lineage, m_branch) > 0 ? m_branch : Id();
    m_opened.clear();
    for (std::size_t above = 1; above < lineage.size(); ++above) {
        if (shown.folded.contains(lineage[above]) &&
            shown.nodes.at(lineage[above - 1]).type != "transition") {
            m_opened.insert(lineage[above]);
        }
    }
    std::set<Id> open = m_opened;
    std::ranges::copy(lineageOf(shown, m_branch), std::inserter(open, open.end()));
    const std::set<Id> hidden = foldedAway(shown, open);
    // Loose nodes stay in sight, or one just added could not be wired in.
    std::set<Id> outside;
    if (!m_branch.empty()) {
        std::ranges::copy(branchOf(shown, {shown.root}), std::inserter(outside, outside.end()));
        std::ranges::for_each(branchOf(shown, {m_branch}),
                              [&](const Id& inside) { outside.erase(inside); });
    }
    m_shown.clear();
    for (auto& [id, item] : m_items) {
        item.setVisible(!hidden.contains(id) && !outside.contains(id));
        if (item.isVisible()) {
            m_shown.push_back(&item);
        }
    }
    for (const NodeItem* item : m_shown) {
        const GraphNode& source = shown.nodes.at(item->id());
        if (shown.folded.contains(item->id()) && !open.contains(item->id())) {
            faces[item->id()].foldedNodes = static_cast<int>(
                std::ranges::count_if(branchOf(shown, {item->id()}),
                                      [&](const Id& below) { return hidden.contains(below); }));
        }
        // Its arrow cannot show where it leads.
        if (const Id target = targetState(source);
            shown.nodes.contains(target) && shownNode(target) == nullptr) {
            faces[item->id()].caption += tr(", to %1").arg(faces[target].title);
        }
    }
}

void GraphScene::linkItems(const Graph& shown) {
    m_wires.clear();
    for (const NodeItem* parent : m_shown) {
        for (const Id& id : shown.nodes.at(parent->id()).children) {
            // A frame shows what a state is inside.
            const NodeItem* child = shownNode(id);
            if (child == nullptr || child->isKind(NodeKind::State)) {
                continue;
            }
            const Id target = targetState(shown.nodes.at(id));
            CanvasWire& wire = m_wires.emplace_back(CanvasWire{parent, child, shownNode(target)});
            for (const Id& around :
                 wire.target == nullptr ? lineageOf(shown, target) : std::vector<Id>()) {
                wire.target =
                    wire.target == nullptr && around != m_branch ? shownNode(around) : wire.target;
            }
        }
    }
    routeWires(m_wires, m_shown);
    m_regions = regionsOf(shown, [this](const Id& id) { return shownNode(id); });
}

void GraphScene::listComments(const Graph& shown) {
    m_comments.clear();
    for (const auto& [id, source] : shown.comments) {
        CommentFrame comment(id, source);
        std::array<bool, 2> holds{}; // Hidden nodes, and shown ones.
        for (const auto& [nodeId, item] : m_items) {
            holds[item.isVisible() ? 1 : 0] |= comment.area.contains(item.pos());
        }
        if (holds[1] || (!holds[0] && m_branch.empty())) {
            m_comments.push_back(std::move(comment));
        }
    }
}

void GraphScene::showMarks() {
    std::map<Id, const Problem*> problems;
    const std::string file = fileOf(m_session.project(), {ObjectKind::Graph, m_graph});
    for (const Problem& problem : m_compiler.latest().problems) {
        if (problem.file != file || !m_items.contains(problem.object)) {
            continue;
        }
        // Errors come first. One that is folded away shows on the node that hides it.
        problems.emplace(problem.object, &problem);
        for (Id above = problem.object; !above.empty() && shownNode(above) == nullptr;) {
            above = parentOf(*graph(), above);
            above = problems.emplace(above, &problem).second ? above : Id();
        }
    }
    const std::vector<Id> selectedNodes = m_session.selectedNodes();
    const std::set<Id> selected(selectedNodes.begin(), selectedNodes.end());
    for (auto& [id, item] : m_items) {
        NodeItem::Face face = item.face();
        face.selected = selected.contains(id) && !m_paintsPicture;
        const Problem* problem = problems[id];
        face.problem = problem != nullptr ? std::optional(problem->severity) : std::nullopt;
        face.problemText =
            problem != nullptr ? toQt(problem->message + ' ' + problem->fix).trimmed() : QString();
        item.setFace(face);
    }
    update();
    Q_EMIT contentChanged();
}

void GraphScene::displace(const std::vector<Id>& nodes, const QPointF& by) {
    std::vector<const NodeItem*> moved;
    for (const Id& id : nodes) {
        NodeItem& item = m_items.at(id);
        const QRectF before = item.bounds();
        item.setPos(item.pos() + by);
        update(before | item.bounds());
        moved.push_back(&item);
    }
    for (const QRectF& area : routeWires(m_wires, moved)) {
        update(area);
    }
    for (RegionFrame& region : m_regions) {
        if (const QRectF area = region.measure(); area != region.area) {
            update((std::exchange(region.area, area) | area).adjusted(-2, -2, 2, 2));
        }
    }
}

void GraphScene::reshapeComment(const Id& comment, const QRectF& area) {
    std::ranges::find(m_comments, comment, &CommentFrame::id)->area = area;
    update();
}

const ActorFrame* GraphScene::watchedActor() const {
    const Frame* frame = m_player.frame().get();
    // A frame can still be of the graph that was shown before.
    if (frame == nullptr || !frame->watched || frame->graph != m_graph) {
        return nullptr;
    }
    return frame->find(*frame->watched);
}

QString GraphScene::watchedName() const {
    const ActorFrame* actor = watchedActor();
    return actor != nullptr ? toQt(actor->name) : QString();
}

void GraphScene::showActivity() {
    std::map<Id, NodeActivity> activities;
    if (watchedActor() != nullptr) {
        activities = m_player.frame()->activity;
    }
    for (auto& [id, item] : m_items) {
        if (item.activity() != activities[id]) {
            item.setActivity(activities[id]);
            update(); // Its wire changes too.
        }
    }
}

void GraphScene::paintPicture(QPainter& painter, const QRectF& target, const QRectF& area) {
    m_paintsPicture = true;
    showMarks();
    render(&painter, target, area);
    m_paintsPicture = false;
    showMarks();
}

void GraphScene::drawBackground(QPainter* painter, const QRectF& area) {
    painter->fillRect(area, Theme::current().canvas);
    if (!m_paintsPicture) {
        paintDotGrid(*painter, area);
    }
    for (const RegionFrame& region : m_regions) {
        if (area.intersects(region.area.adjusted(-1, -1, 1, 1))) {
            region.paint(*painter);
        }
    }
    for (const CommentFrame& comment : m_comments) {
        comment.paintFrame(*painter,
                           !m_paintsPicture &&
                               m_session.isSelected({ObjectKind::Comment, comment.id, m_graph}));
    }
    painter->setBrush(Qt::NoBrush);
    // Lit wires last, so that they lie over the ones they share a port with. Likewise selected
    // nodes.
    std::vector<const CanvasWire*> wires;
    for (const CanvasWire& wire : m_wires) {
        if (overlap(area, wire.bounds)) {
            wires.push_back(&wire);
        }
    }
    std::ranges::stable_partition(wires, std::not_fn(&CanvasWire::isLit));
    for (const CanvasWire* wire : wires) {
        wire->paint(*painter);
    }
    for (const CommentFrame& comment : m_comments) {
        comment.paintTitle(*painter);
    }
    std::vector<const NodeItem*> nodes;
    std::ranges::copy_if(m_shown, std::back_inserter(nodes),
                         [&](const NodeItem* item) { return overlap(area, item->bounds()); });
    std::ranges::stable_partition(nodes,
                                  [](const NodeItem* item) { return !item->face().selected; });
    for (const NodeItem* item : nodes) {
        item->paint(*painter);
    }
}

} // namespace sandtable
