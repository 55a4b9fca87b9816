#include "project/edits/Clipboard.h"

#include "base/JsonText.h"
#include "project/EntryNamed.h"
#include "project/GraphWalk.h"
#include "project/Uses.h"
#include "project/edits/GraphEdits.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/ProjectText.h"

namespace sandtable {
namespace {

/// No file of a project has such a name: hidden files are passed over.
const Id& clippedGraphId() {
    static const Id id(".clipped");
    return id;
}

constexpr std::array sharedKinds{ObjectKind::Enum,          ObjectKind::Key,
                                 ObjectKind::Event,         ObjectKind::CustomNode,
                                 ObjectKind::Graph,         ObjectKind::CollisionGroup,
                                 ObjectKind::ComponentType, ObjectKind::ComponentField,
                                 ObjectKind::Flock,         ObjectKind::Tag,
                                 ObjectKind::Weapon,        ObjectKind::DataLayer,
                                 ObjectKind::MarkerType};

/// `object` is of one of the shared kinds.
void copyObject(const Project& from, const ObjectRef& object, Project& to, const Id& id) {
    if (object.kind == ObjectKind::Graph) {
        to.graphs.insert_or_assign(id, from.graphs.at(object.id));
    } else if (object.kind == ObjectKind::CustomNode) {
        to.settings.edit().customNodes[id] = from.settings->customNodes.at(object.id);
    } else {
        const auto table = findTableKind(object.kind)->table;
        (to.settings.edit().*table)[id] = ((*from.settings).*table).at(object.id);
    }
}

std::vector<ObjectRef> partsOf(const Project& project, const ObjectRef& object) {
    std::vector<ObjectRef> parts{object};
    for (const ObjectKind kind : object.kind == ObjectKind::Graph
                                     ? std::vector{ObjectKind::Node, ObjectKind::LocalKey}
                                     : std::vector{ObjectKind::Port}) {
        std::ranges::move(listObjects(project, kind, object.id), std::back_inserter(parts));
    }
    return parts;
}

/// Gives the clipping's objects the ids that they have, or will have, in `project`.
void alignIds(Project& clipped, const Project& project) {
    const Project original = clipped;
    std::map<ObjectRef, Id> newIds;
    for (const ObjectKind kind : sharedKinds) {
        const std::vector<ObjectRef> present = listObjects(project, kind);
        for (const ObjectRef& object : listObjects(original, kind)) {
            const auto name = findName(original, object);
            const auto namesake = std::ranges::find(
                present, name, [&](const ObjectRef& other) { return findName(project, other); });
            if (object.id == clippedGraphId() || findName(project, object) == name) {
                continue;
            }
            if (namesake != present.end()) {
                newIds[object] = namesake->id;
            } else if (findName(project, object) || project.isUnreadable(fileOf(project, object))) {
                newIds[object] = Id(object.id.text() + '-' + Id::random().text());
            }
        }
    }
    redirectReferences(clipped, newIds);
    const Project redirected = clipped;
    for (const auto& [object, id] : newIds) {
        eraseObject(clipped, object);
    }
    for (const auto& [object, id] : newIds) {
        copyObject(redirected, object, clipped, id);
    }
}

/// Adds copies of nodes, with new ids, and gives those by the old ones.
std::map<Id, Id> addCopies(Graph& graph, const Graph& source, const std::vector<Id>& nodes,
                           const Vec2& shift) {
    std::map<Id, Id> copies;
    for (const Id& node : nodes) {
        copies[node] = Id::random();
    }
    for (const auto& [original, copy] : copies) {
        GraphNode node = source.nodes.at(original);
        std::erase_if(node.children,
                      [&](const Id& child) { return !child.empty() && !copies.contains(child); });
        for (Id& child : node.children) {
            child = child.empty() ? child : copies.at(child);
        }
        if (const Id* target = findIn(copies, targetState(node))) {
            node.fields.values["to"] = *target;
        } else if (node.type == "transition" && !graph.nodes.contains(targetState(node))) {
            node.fields.values.erase("to");
        }
        moveNode(graph, copy, source.layout.at(original) + shift);
        if (source.folded.contains(original)) {
            graph.folded.insert(copy);
        }
        if (node.type == "state") {
            node.name = unusedStateName(graph, node.name);
        }
        graph.nodes[copy] = std::move(node);
    }
    return copies;
}

std::vector<Id> idsIn(const Graph& graph) {
    std::vector<Id> ids;
    std::ranges::transform(walkAll(graph), std::back_inserter(ids), &NodeVisit::id);
    return ids;
}

void adoptWhatIsUsed(Project& project, const Id& graph, const Project& clipped) {
    for (const ObjectKind kind : sharedKinds) {
        for (const ObjectRef& object : listObjects(clipped, kind)) {
            if (object.id != clippedGraphId() && !findName(project, object)) {
                copyObject(clipped, object, project, object.id);
            }
        }
    }
    for (const auto& [id, key] : clipped.graphs.at(clippedGraphId())->keys) {
        // A new local key must not hide a wider one that the graph may already use.
        if (!entryNamed(project.graphs.at(graph)->keys, key.name) &&
            !entryNamed(project.settings->keys, key.name)) {
            project.graphs.at(graph).edit().keys[Id::random()] = key;
        }
    }
}

} // namespace

const Graph& Clipping::nodes() const {
    return *project.graphs.at(clippedGraphId());
}

Clipping clipBranches(const Project& project, const Id& graph, const std::vector<Id>& nodes) {
    const Graph& source = *project.graphs.at(graph);
    const std::map<Id, Vec2> layout = completeLayout(source);
    Clipping clipping{{.fileName = "clipping.sandtable"}};
    Graph clipped;
    std::vector<ObjectRef> pending;
    for (const Id& node : branchOf(source, nodes)) {
        clipped.nodes[node] = source.nodes.at(node);
        clipped.layout[node] = layout.at(node);
        if (source.folded.contains(node)) {
            clipped.folded.insert(node);
        }
        pending.push_back({ObjectKind::Node, node, graph});
    }
    while (!pending.empty()) {
        const ObjectRef user = std::move(pending.back());
        pending.pop_back();
        for (const Use& use : usesBy(project, user)) {
            const ObjectRef& used = use.used;
            if (used.kind == ObjectKind::LocalKey && used.document == graph &&
                clipped.keys.emplace(used.id, source.keys.at(used.id)).second) {
                pending.push_back(used);
            } else if (std::ranges::count(sharedKinds, used.kind) > 0 &&
                       !findName(clipping.project, used)) {
                copyObject(project, used, clipping.project, used.id);
                std::ranges::move(partsOf(project, used), std::back_inserter(pending));
            }
        }
    }
    clipping.project.graphs.emplace(clippedGraphId(), std::move(clipped));
    return clipping;
}

std::string writeClipping(const Clipping& clipping) {
    Json files = Json::object();
    for (const auto& [path, text] : writeProject(clipping.project)) {
        files.add(path, text);
    }
    return toText(Json::object({{"sandtable_nodes", std::move(files)}}));
}

Result<Clipping> readClipping(std::string_view text) {
    return readJson(text, "clipboard", [](const Json& json) {
        Clipping clipping;
        for (const auto& [path, file] : json.at("sandtable_nodes").asObject()) {
            // A graph's id becomes its file's path, so it must not lead out of the project.
            const bool isSafe = path.find("..") == std::string::npos &&
                                path.find("//") == std::string::npos &&
                                path.find_first_of("\\:") == std::string::npos;
            const Result<void> read = readProjectFile(clipping.project, path, file.asString());
            if (!isSafe || !read) {
                file.fail("cannot be read" + (read ? "" : ": " + read.error().message));
            }
        }
        const Graph* nodes = findDocument(clipping.project.graphs, clippedGraphId());
        if (nodes == nullptr || nodes->nodes.empty()) {
            json.fail("holds no nodes");
        }
        return clipping;
    });
}

std::vector<Id> pasteBranches(Project& project, const Id& graph, Clipping clipping,
                              const Id& parent, const Vec2& position) {
    alignIds(clipping.project, project);
    adoptWhatIsUsed(project, graph, clipping.project);
    Graph source = clipping.nodes();
    pinLayout(source);
    Graph& target = project.graphs.at(graph).edit();
    pinLayout(target);
    const std::vector<Id> nodes = idsIn(source);
    std::vector<Id> tops = topsOf(source, nodes);
    std::ranges::stable_sort(tops, {}, [&](const Id& top) { return source.layout.at(top).x; });
    const Area area = areaOf(source, nodes);
    const bool isWired = !parent.empty() &&
                         !whyNotAdopt(project, target, parent, source.nodes.at(tops.front()).type);
    Vec2 shift = position - source.layout.at(tops.front());
    if (isWired) {
        const std::vector<Id>& siblings = target.nodes.at(parent).children;
        shift = target.layout.at(parent) + Vec2(0, rowPitch) - source.layout.at(tops.front());
        shift.x = siblings.empty()
                      ? shift.x
                      : areaOf(target, branchOf(target, {parent})).max.x + 16 - area.min.x;
    }
    const std::vector<Id> unmoved = isWired ? branchOf(target, {parent}) : std::vector<Id>();
    const std::map<Id, Id> copies = addCopies(target, source, nodes, shift);
    for (Id& top : tops) {
        top = copies.at(top);
        if (isWired && !whyNotConnect(project, target, parent, top)) {
            connectNodes(target, parent, top);
        }
    }
    target.root = target.nodes.contains(target.root) ? target.root : tops.front();
    pushAside(target, branchOf(target, tops), target.layout.at(isWired ? parent : tops.front()).x,
              unmoved);
    return tops;
}

std::vector<Id> duplicateBranches(Project& project, const Id& graph, const std::vector<Id>& nodes) {
    Graph& target = project.graphs.at(graph).edit();
    pinLayout(target);
    const std::vector<Id> branches = branchOf(target, nodes);
    const Area area = areaOf(target, branches);
    std::vector<Id> tops = topsOf(target, nodes);
    const std::map<Id, Id> copies =
        addCopies(target, Graph(target), branches, {area.max.x - area.min.x + 16, 0});
    for (Id& top : tops) {
        const Id parent = parentOf(target, top);
        if (!parent.empty() && !whyNotConnect(project, target, parent, copies.at(top))) {
            std::vector<Id>& siblings = target.nodes.at(parent).children;
            siblings.insert(std::ranges::find(siblings, top) + 1, copies.at(top));
        }
        top = copies.at(top);
    }
    pushAside(target, branchOf(target, tops), (area.min.x + area.max.x) / 2, branches);
    return tops;
}

} // namespace sandtable
