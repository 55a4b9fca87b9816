#include "widgets/graph/KeyboardMoves.h"

#include "project/GraphWalk.h"
#include "project/edits/CanvasEdits.h"
#include "widgets/graph/GraphView.h"

#include <QKeyEvent>

namespace sandtable {
namespace {

QPointF directionOfKey(int key) {
    const auto along = [key](int less, int more) {
        return (key == more ? 1.0 : 0.0) - (key == less ? 1.0 : 0.0);
    };
    return {along(Qt::Key_Left, Qt::Key_Right), along(Qt::Key_Up, Qt::Key_Down)};
}

/// Up and down follow the wires where they lead that way. Otherwise it is the nearest node.
const NodeItem* nextNode(const GraphScene& scene, const NodeItem& from, const QPointF& direction) {
    const Graph& graph = *scene.graph();
    const auto advance = [&](const NodeItem* item) {
        return QPointF::dotProduct(item->pos() - from.pos(), direction);
    };
    for (const Id& id : direction.y() < 0 ? std::vector{parentOf(graph, from.id())}
                                          : graph.nodes.at(from.id()).children) {
        if (const NodeItem* item = scene.node(id);
            direction.x() == 0 && item != nullptr && item->isVisible() && advance(item) > 0) {
            return item;
        }
    }
    const auto cost = [&](const NodeItem* item) {
        const double aside =
            (item->pos() - from.pos() - (direction * advance(item))).manhattanLength();
        return std::pair(direction.y() == 0 && aside > nodeHeight / 2, advance(item) + (2 * aside));
    };
    const NodeItem* best = nullptr;
    for (const NodeItem* item : scene.shownNodes()) {
        best = advance(item) > 0 && (best == nullptr || cost(item) < cost(best)) ? item : best;
    }
    return best;
}

} // namespace

bool moveByKey(GraphView& view, const QKeyEvent& event) {
    const QPointF direction = directionOfKey(event.key());
    const GraphScene& scene = view.graphScene();
    if (direction.isNull() || scene.shownNodes().empty()) {
        return false;
    }
    std::vector<Id> selected = view.session().selectedNodes();
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        view.editGraph(
            GraphView::tr("Move"),
            [&](Graph& graph) {
                moveNodes(graph, withFoldedAway(graph, selected), toVec2(direction * 8));
            },
            "nudge");
        return true;
    }
    const NodeItem* next =
        selected.empty()
            ? *std::ranges::min_element(scene.shownNodes(), {},
                                        [](const NodeItem* item) {
                                            return std::pair(!item->face().isRoot, item->pos().y());
                                        })
            : nextNode(scene, *scene.node(selected.back()), direction);
    if (next != nullptr) {
        std::erase_if(selected, [&](const Id& id) {
            return id == next->id() || !event.modifiers().testFlag(Qt::ShiftModifier);
        });
        selected.push_back(next->id());
        view.session().selectNodes(selected);
        view.bringSelectionIntoView();
    }
    return true;
}

} // namespace sandtable
