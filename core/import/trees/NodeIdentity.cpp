#include "import/trees/NodeIdentity.h"

#include "base/Hash.h"
#include "import/draft/Draft.h"
#include "import/draft/Pairing.h"
#include "project/NodeTypes.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

using Likenesses = std::map<Id, Likeness>;

/// For the node and all below it. A record may have been edited, so it may be no tree.
const Likeness& addLikeness(const Graph& graph, const Id& id, Likenesses& known) {
    const auto [entry, isNew] = known.try_emplace(id, 3);
    if (const GraphNode* node = findIn(graph.nodes, id); isNew && node != nullptr) {
        const std::string kind =
            fmt::format("{}\n{}\n{}\n", node->type, calledGraph(*node).text(), node->name);
        const std::string own =
            kind + markOf(node->fields) + markOf(node->ports) + markOf(node->kept);
        std::string branch = own;
        for (const Id& child : node->children) {
            branch += addLikeness(graph, child, known).front() + ' ';
        }
        entry->second = {std::to_string(hashOf(branch)), own, kind};
    }
    return entry->second;
}

class Renumberer {
public:
    Renumberer(const Graph& graph, const Graph& last) : m_graph(graph), m_last(last) {
        addLikeness(graph, graph.root, m_now);
        addLikeness(last, last.root, m_before);
    }

    /// Copies a branch into `nodes`, and gives its new id. `old` is empty for a new node.
    Id copy(const Id& id, const Id& old, std::map<Id, GraphNode>& nodes) const {
        Id kept = old;
        for (Id fresh = id; kept.empty() || nodes.contains(kept); fresh = stableId(fresh.text())) {
            kept = m_last.nodes.contains(fresh) ? Id() : fresh;
        }
        GraphNode& node = nodes[kept] = m_graph.nodes.at(id);
        const GraphNode* was = findIn(m_last.nodes, old);
        const std::vector<Id> siblings = was != nullptr ? was->children : std::vector<Id>();
        const auto places =
            pairUp(likenessesOf(siblings, m_before), likenessesOf(node.children, m_now));
        for (std::size_t child = 0; child < places.size(); ++child) {
            const std::optional<std::size_t> place = places[child];
            node.children[child] =
                copy(node.children[child], place ? siblings[*place] : Id(), nodes);
        }
        return kept;
    }

private:
    static std::vector<Likeness> likenessesOf(const std::vector<Id>& ids, const Likenesses& known) {
        std::vector<Likeness> likenesses(ids.size());
        std::ranges::transform(ids, likenesses.begin(), [&](const Id& id) { return known.at(id); });
        return likenesses;
    }

    const Graph& m_graph;
    const Graph& m_last;
    Likenesses m_now;
    Likenesses m_before;
};

} // namespace

void keepNodeIds(Graph& graph, const Graph& last) {
    std::map<Id, GraphNode> nodes;
    graph.root = Renumberer(graph, last).copy(graph.root, last.root, nodes);
    graph.nodes = std::move(nodes);
}

} // namespace sandtable
