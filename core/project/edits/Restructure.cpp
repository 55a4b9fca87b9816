#include "project/edits/Restructure.h"

#include "agents/Definitions.h"
#include "base/FieldsJson.h"
#include "brain/Declarations.h"
#include "project/GraphWalk.h"
#include "project/Sections.h"
#include "project/Uses.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/ObjectEdits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Fields that mean the same under two names.
std::string_view counterpartOf(std::string_view field) {
    if (field == "value" || field == "condition") {
        return field == "value" ? "condition" : "value";
    }
    return {};
}

/// As it would be read from a file, which is what tells whether the field can hold it.
std::optional<Value> carriedOver(const Json& stored, const FieldDescriptor& field) {
    try {
        const bool isOutput = field.type == FieldType::Key && stored.is<Json::Object>();
        const Value value = readValue(stored, isOutput ? untypedField() : field);
        return field.type != FieldType::Choice || !whyInvalid(field, value) ? std::optional(value)
                                                                            : std::nullopt;
    } catch (const JsonError&) {
        return std::nullopt;
    }
}

/// A node's fields and ports as a file holds them, since each may stand in for the other.
Json storedValues(const GraphNode& node, const NodeType* type) {
    Json stored(node.fields.unknown);
    for (const auto& [id, value] : node.fields.values) {
        const FieldDescriptor& field = *type->descriptor.field(id);
        stored.add(id, writeValue(value, field));
        if (field.type == FieldType::Bool && !counterpartOf(id).empty()) {
            stored.add(std::string(counterpartOf(id)), writeValue(value, field));
        }
    }
    for (const auto& [port, value] : node.ports.values) {
        stored.add(port, writeValue(value, untypedField()));
    }
    return stored;
}

/// Whether a node of `type` could be where `node` is.
std::optional<std::string> whyNotStandIn(const Project& project, const Graph& graph, const Id& node,
                                         const std::string& type) {
    if (const Id parent = parentOf(graph, node); !parent.empty()) {
        const bool isKnown = findNodeType(project, graph.nodes.at(parent).type) != nullptr;
        return isKnown ? whyNotAdopt(project, graph, parent, type, node) : std::nullopt;
    }
    const NodeOffer offer = offerFor(project, type);
    const auto cause = standardNodes().whyMisplaced(*offer.type, nullptr);
    return cause ? std::optional(fmt::format("{} {}.", offer.label, *cause)) : std::nullopt;
}

/// How a branch and the rest of its graph use one local key.
struct Sharing {
    bool isUsedInside = false;
    bool isWrittenInside = false;
    bool isUsedOutside = false;
};

std::map<Id, Sharing> localKeySharing(const Project& project, const Id& graph,
                                      const std::set<Id>& inside) {
    std::map<Id, Sharing> keys;
    for (const ObjectRef& node : listObjects(project, ObjectKind::Node, graph)) {
        for (const Use& use : usesBy(project, node)) {
            if (use.used.kind == ObjectKind::LocalKey && use.kind != Use::Kind::Passes) {
                Sharing& sharing = keys[use.used.id];
                (inside.contains(node.id) ? sharing.isUsedInside : sharing.isUsedOutside) = true;
                sharing.isWrittenInside |=
                    inside.contains(node.id) && use.kind == Use::Kind::Writes;
            }
        }
    }
    return keys;
}

} // namespace

std::optional<std::string> whyNotHold(const Project& project, const std::string& type,
                                      const std::string& childType) {
    const Id parent("parent");
    return whyNotAdopt(project, {.nodes = {{parent, {.type = type}}}}, parent, childType);
}

std::optional<std::string> whyNotInsert(const Project& project, const Graph& graph,
                                        const std::string& type, const Id& node) {
    auto cause = whyNotHold(project, type, graph.nodes.at(node).type);
    return cause ? cause : whyNotStandIn(project, graph, node, type);
}

void insertAbove(Graph& graph, const Id& inserted, const Id& node) {
    disconnectNode(graph, inserted);
    for (auto& [id, parent] : graph.nodes) {
        std::ranges::replace(parent.children, node, inserted);
    }
    std::vector<Id>& children = graph.nodes.at(inserted).children;
    children.push_back(node);
    graph.root = graph.root == node ? inserted : graph.root;
    if (children.size() == 1) {
        const Vec2 place = graph.layout[inserted] = graph.layout.at(node);
        moveNodes(graph, branchOf(graph, {node}), {0, rowPitch});
        pushAside(graph, branchOf(graph, {inserted}), place.x);
    }
}

std::optional<std::string> whyNotChangeType(const Project& project, const ObjectRef& node,
                                            const std::string& type) {
    const Graph& graph = *project.graphs.at(node.document);
    Graph trial;
    trial.nodes[node.id].type = type;
    for (const Id& child : graph.nodes.at(node.id).children) {
        if (const GraphNode* found = findIn(graph.nodes, child);
            found != nullptr && child != node.id) {
            trial.nodes[child].type = found->type;
            if (auto cause = whyNotConnect(project, trial, node.id, child)) {
                return cause;
            }
            trial.nodes[node.id].children.push_back(child);
        }
    }
    return whyNotStandIn(project, graph, node.id, type);
}

void changeType(Project& project, const ObjectRef& node, const std::string& type) {
    GraphNode& changed = project.graphs.at(node.document).edit().nodes.at(node.id);
    if (changed.type == type) {
        return;
    }
    const Json stored = storedValues(changed, findNodeType(project, changed.type));
    changed.type = type;
    changed.fields = changed.ports = {};
    std::erase(changed.children, Id());
    // One at a time: a field that names a graph brings the section of its ports.
    for (std::size_t index = 0; index < sectionsOf(project, node).size(); ++index) {
        const Section section = sectionsOf(project, node)[index];
        for (const FieldDescriptor& field : section.type().fields) {
            const Json* old = stored.find(field.id);
            if (const auto value = old != nullptr ? carriedOver(*old, field) : std::nullopt) {
                setField(project, node, section.type(), field.id, *value);
            }
        }
    }
}

std::optional<std::string> whyNotExtract(const Project& project, const ObjectRef& node) {
    const GraphNode& top = project.graphs.at(node.document)->nodes.at(node.id);
    const NodeType* type = findNodeType(project, top.type);
    if (const auto cause =
            type != nullptr ? standardNodes().whyMisplaced(*type, nullptr) : std::nullopt) {
        return fmt::format("{} {}, so it cannot start a graph.", type->descriptor.label, *cause);
    }
    const Value* aborts = top.type == "guard" ? findIn(top.fields.values, "aborts") : nullptr;
    if (aborts != nullptr && (*aborts == Value("both") || *aborts == Value("lower_priority"))) {
        return "This guard must stay under its Selector to abort lower priorities. Extract its "
               "child instead.";
    }
    return std::nullopt;
}

ObjectRef extractSubgraph(Project& project, const ObjectRef& node, const std::string& name) {
    const std::vector<Id> branch = branchOf(*project.graphs.at(node.document), {node.id});
    const std::map<Id, Sharing> keys =
        localKeySharing(project, node.document, {branch.begin(), branch.end()});
    ObjectRef extracted = addObject(project, ObjectKind::Graph, name);
    Graph& outer = project.graphs.at(node.document).edit();
    Graph& inner = project.graphs.at(extracted.id).edit();
    pinLayout(outer);
    const Vec2 origin = outer.layout.at(node.id);
    for (const Id& id : branch) {
        inner.nodes.insert(outer.nodes.extract(id));
        inner.layout[id] = outer.layout.extract(id).mapped() - origin;
        inner.folded.insert(outer.folded.extract(id));
    }
    inner.root = node.id;
    GraphNode& call =
        outer.nodes[node.id] = {.type = std::string(subgraphType),
                                .fields = {{{"graph", extracted.id}}},
                                .disabled = std::exchange(inner.nodes.at(node.id).disabled, false)};
    outer.layout[node.id] = origin;
    for (const auto& [id, sharing] : keys) {
        if (!sharing.isUsedInside) {
            continue;
        }
        Entry& key = inner.keys[id] = outer.keys.at(id);
        const bool isPort =
            withDefaults(localKeyDescriptor(), key.properties)["port"] != Value("none");
        if (sharing.isUsedOutside || isPort) {
            key.properties.values["port"] = sharing.isWrittenInside ? "in_out" : "in";
            call.ports.values[key.name] = Binding{key.name};
        } else {
            outer.keys.erase(id);
        }
    }
    return extracted;
}

} // namespace sandtable
