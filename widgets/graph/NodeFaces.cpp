#include "widgets/graph/NodeFaces.h"

#include "project/GraphWalk.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "widgets/common/QtText.h"

#include <QCoreApplication>

namespace sandtable {
namespace {

QString faceText(const char* text) {
    return QCoreApplication::translate("NodeFaces", text);
}

QString captionOf(const Project& project, const ObjectRef& object, const NodeOffer& offer,
                  bool isNamed) {
    // A node that has a name of its own must still show how it runs its children.
    if (isNamed && offer.type->kind != NodeKind::Branch &&
        (offer.type->isCustom() || offer.type->descriptor.fields.empty())) {
        return toQt(offer.label);
    }
    if (offer.type->isCustom()) {
        return toQt(offer.type->caption);
    }
    const Section section = sectionsOf(project, object).front();
    Fields fields = section.resolved();
    for (const auto& [id, value] : section.own.values) {
        if (value == Value(Binding())) {
            fields[id] = value; // Not the default that stands in for it.
        }
    }
    for (const FieldDescriptor& field : section.type().fields) {
        const auto concrete = field.type == FieldType::KeyValue
                                  ? concreteField(project, object, section, field)
                                  : std::nullopt;
        if (concrete) {
            fields[field.id] =
                convertTo(concrete->valueType(), fields[field.id]).value_or(fields[field.id]);
        }
    }
    return toQt(offer.type->captionFor(fields, [&](const FieldDescriptor& field) {
        return findName(project, {referredKind(field), fields.get<Id>(field.id), object.document})
            .value_or("…");
    }));
}

/// What stands on the wire into a child, in place of its number.
QString roleOf(const GraphNode& parent, const NodeItem::Face& child) {
    const auto among = [&](std::initializer_list<const char*> roles) {
        return std::cmp_less_equal(child.order, roles.size())
                   ? faceText(roles.begin()[child.order - 1])
                   : QString();
    };
    if (parent.type == "decide") {
        return among({"yes", "no"});
    }
    if (parent.type == "if_else") {
        return among({"if", "then", "else"});
    }
    const bool choosesByValue = parent.type == "switch" || parent.type == "decide_by_value";
    return choosesByValue && child.type != nullptr && child.type->kind != NodeKind::Branch
               ? faceText("else")
               : QString();
}

/// Children are numbered among themselves, and so are transitions. Of states, the first is marked.
void markChildren(const Graph& graph, const GraphNode& parent, const NodeItem::Face& own,
                  std::map<Id, NodeItem::Face>& faces) {
    std::vector<NodeItem::Face*> children;
    std::vector<NodeItem::Face*> transitions;
    int emptyPlaces = 0;
    bool hasFirstState = false;
    const NodeType* type = own.type;
    const bool isRunning = own.runs; // Then an absent child takes no number.
    for (const Id& id : parent.children) {
        NodeItem::Face* face = findIn(faces, id);
        emptyPlaces += id.empty() ? 1 : 0;
        if (face == nullptr || (isRunning && !face->runs && !hasFixedPlaces(parent))) {
            continue;
        }
        if (type == nullptr || face->type == nullptr || !type->attaches(*face->type)) {
            face->order = static_cast<int>(children.size() + 1) + emptyPlaces;
            face->role = roleOf(parent, *face);
            children.push_back(face);
        } else if (graph.nodes.at(id).type == "transition") {
            face->order = static_cast<int>(transitions.size() + 1);
            transitions.push_back(face);
        } else if (isState(graph.nodes.at(id)) && !std::exchange(hasFirstState, true)) {
            face->role = faceText("first");
        }
    }
    for (const auto& group : {children, transitions}) {
        if (group.size() == 1) {
            group.front()->order = 0;
        }
    }
}

} // namespace

std::map<Id, NodeItem::Face> facesOf(const Project& project, const Id& graph) {
    const Graph& shown = *project.graphs.at(graph);
    std::map<Id, NodeItem::Face> faces;
    for (const auto& [id, node] : shown.nodes) {
        const NodeOffer offer = offerFor(project, node.type);
        faces[id] = {.type = offer.type,
                     .title = toQt(node.name.empty() ? offer.label : node.name),
                     .caption = offer.type != nullptr
                                    ? captionOf(project, {ObjectKind::Node, id, graph}, offer,
                                                !node.name.empty())
                                    : faceText("Unknown type"),
                     .help = toQt(offer.help),
                     .isNamed = !node.name.empty(),
                     .isRoot = id == shown.root,
                     .isDisabled = node.disabled};
        if (const Graph* called = findDocument(project.graphs, calledGraph(node));
            called != nullptr && node.name.empty()) {
            faces[id].title = toQt(called->name);
            faces[id].caption = labelOf(kindOf(project, *called));
        }
    }
    for (const NodeVisit& visit : walkRunning(project, shown)) {
        faces[visit.id].runs = true;
    }
    for (const auto& [id, node] : shown.nodes) {
        markChildren(shown, node, faces[id], faces);
    }
    return faces;
}

QString labelOf(GraphKind kind) {
    constexpr std::array labels{"Behaviour tree", "State machine", "Decision tree",
                                "Priority tasks", "Planner"};
    return faceText(labels[static_cast<std::size_t>(kind)]);
}

} // namespace sandtable
