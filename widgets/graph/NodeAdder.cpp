#include "widgets/graph/NodeAdder.h"

#include "project/GraphWalk.h"
#include "project/edits/CanvasEdits.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/Restructure.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/GraphView.h"
#include "widgets/graph/NodePalette.h"

namespace sandtable {

NodeAdder::Wiring NodeAdder::wiringAt(const QPointF& point) const {
    const CanvasWire* wire = m_view.wireAt(point);
    return wire != nullptr ? Wiring{wire->parent->id(), wire->child->id()} : Wiring();
}

void NodeAdder::chooseType(const QPointF& point, const WhyNot& whyNot,
                           const std::function<void(const std::string&)>& chosen) {
    if (m_view.graphScene().graph() == nullptr) {
        return;
    }
    std::vector<NodeOffer> offers = nodeOffers(m_view.session().project());
    std::erase_if(offers, [&](const NodeOffer& offer) { return whyNot(offer).has_value(); });
    if (offers.empty()) {
        Q_EMIT m_view.reported(
            toQt(whyNot(offerFor(m_view.session().project(), "invert")).value_or("")));
        return;
    }
    auto* popUp = new NodePalette(&m_view);
    popUp->offer(std::move(offers));
    QObject::connect(popUp, &NodePalette::chosen, &m_view,
                     [chosen](const QString& type) { chosen(type.toStdString()); });
    // The choice is for what is selected and shown now, which a breakpoint can change.
    QObject::connect(&m_view.session(), &Session::selectionChanged, popUp, &QWidget::close);
    popUp->popUp(m_view.viewport()->mapToGlobal(m_view.mapFromScene(point)));
}

std::optional<std::string> NodeAdder::whyNotWire(const std::string& type,
                                                 const Wiring& wiring) const {
    const Project& project = m_view.session().project();
    const Graph& graph = *m_view.graphScene().graph();
    if (wiring.child.empty()) {
        return wiring.parent.empty() ? std::nullopt
                                     : whyNotAdopt(project, graph, wiring.parent, type);
    }
    return wiring.parent.empty() ? whyNotHold(project, type, graph.nodes.at(wiring.child).type)
                                 : whyNotInsert(project, graph, type, wiring.child);
}

void NodeAdder::searchForNodeAt(const QPointF& point, const Wiring& wiring) {
    chooseType(
        point, [&](const NodeOffer& offer) { return whyNotWire(offer.id, wiring); },
        [this, point, wiring](const std::string& type) { addNodeAt(type, point, wiring); });
}

void NodeAdder::addNodeNearSelection(const QString& type) {
    const std::vector<Id> selected = m_view.session().selectedNodes();
    const NodeItem* parent = selected.empty() ? nullptr : m_view.graphScene().node(selected.back());
    const bool below =
        parent != nullptr && !whyNotWire(type.toStdString(), {.parent = parent->id()});
    QPointF place = below ? parent->pos() + QPointF(0, rowPitch) : m_view.visibleArea().center();
    if (below) {
        for (const Id& child : m_view.graphScene().graph()->nodes.at(parent->id()).children) {
            const NodeItem* sibling = m_view.graphScene().node(child);
            place.rx() =
                std::max(place.x(), sibling != nullptr ? sibling->pos().x() + 1 : place.x());
        }
    }
    // Other branches make way, or a child beyond them would seem to be theirs.
    const std::vector<Id> own =
        below ? branchOf(*m_view.graphScene().graph(), {parent->id()}) : std::vector<Id>();
    const auto isTaken = [&](const NodeItem* item) {
        return (!below || std::ranges::count(own, item->id()) > 0) &&
               item->body()
                   .adjusted(-14, -14, 14, 14)
                   .intersects(
                       {place - QPointF(nodeWidth, nodeHeight) / 2, QSizeF(nodeWidth, nodeHeight)});
    };
    while (std::ranges::any_of(m_view.graphScene().shownNodes(), isTaken)) {
        place.rx() += 8;
    }
    addNodeAt(type.toStdString(), place,
              {.parent = below ? parent->id() : Id(), .makesRoom = below});
}

void NodeAdder::addNodeAt(const std::string& type, const QPointF& point, const Wiring& wiring) {
    if (m_view.graphScene().graph() == nullptr) {
        return;
    }
    const Id added = Id::random();
    const std::optional<std::string> refusal = whyNotWire(type, wiring);
    m_view.editGraph(GraphView::tr("Add Node"), [&](Graph& graph) {
        addNode(graph, added, type, toVec2(onCanvasGrid(point)));
        if (refusal || (wiring.parent.empty() && wiring.child.empty())) {
            return;
        }
        if (wiring.parent.empty() || wiring.child.empty()) {
            connectNodes(graph, wiring.parent.empty() ? added : wiring.parent,
                         wiring.child.empty() ? added : wiring.child);
        } else {
            insertAbove(graph, added, wiring.child);
        }
        if (wiring.makesRoom) {
            std::vector<Id> family = branchOf(graph, {wiring.parent});
            std::ranges::copy(lineageOf(graph, wiring.parent), std::back_inserter(family));
            pushAside(graph, {added}, graph.layout.at(wiring.parent).x, family);
        }
    });
    if (refusal) {
        Q_EMIT m_view.reported(toQt(*refusal));
    }
    m_view.session().selectNodes({added});
    m_view.bringSelectionIntoView();
    m_view.setFocus();
}

} // namespace sandtable
