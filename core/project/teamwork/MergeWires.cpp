#include "project/NodeTypes.h"
#include "project/teamwork/Merging.h"

namespace sandtable {
namespace {

using ParentsByChild = std::map<Id, std::vector<Id>>;

/// The root has the empty id among its parents.
ParentsByChild parentsIn(const Graph& graph) {
    ParentsByChild parents{{graph.root, {Id()}}};
    for (const auto& [id, node] : graph.nodes) {
        for (const Id& child : node.children) {
            parents[child].push_back(id);
        }
    }
    parents.erase(Id());
    return parents;
}

std::vector<Id> parentsOfChild(const ParentsByChild& parents, const Id& child) {
    const std::vector<Id>* found = findIn(parents, child);
    return found != nullptr ? *found : std::vector<Id>();
}

/// Each node's first parent is followed.
std::vector<std::vector<Id>> cyclesIn(const ParentsByChild& parents) {
    std::vector<std::vector<Id>> cycles;
    std::set<Id> met;
    for (const auto& [start, ignored] : parents) {
        std::vector<Id> trail;
        Id node = start;
        for (; parents.contains(node) && met.insert(node).second; node = parents.at(node).front()) {
            trail.push_back(node);
        }
        if (const auto again = std::ranges::find(trail, node); again != trail.end()) {
            cycles.emplace_back(again, trail.end());
        }
    }
    return cycles;
}

void unwire(GraphNode& parent, const Id& child) {
    if (hasFixedPlaces(parent)) {
        std::ranges::replace(parent.children, child, Id());
        while (!parent.children.empty() && parent.children.back().empty()) {
            parent.children.pop_back();
        }
    } else {
        std::erase(parent.children, child);
    }
}

void wireAsIn(const GraphNode& model, GraphNode& parent, const Id& child) {
    std::vector<Id>& children = parent.children;
    const auto place = std::ranges::find(model.children, child) - model.children.begin();
    if (hasFixedPlaces(parent)) {
        children.resize(std::max<std::size_t>(children.size(), place + 1));
        children[place] = children[place].empty() ? child : children[place];
    } else {
        children.insert(children.begin() + std::min(place, std::ssize(children)), child);
    }
}

class Untangler {
public:
    Untangler(Merging& merging, Graph& merged)
        : m_merging(merging), m_merged(merged), m_model(graphOf(merging.preferred())),
          m_modelParents(parentsIn(m_model)),
          m_otherParents(parentsIn(graphOf(merging.otherThan(merging.preferred())))) {}

    void run() {
        for (const auto& [child, parents] : parentsIn(m_merged)) {
            if (parents.size() > 1 && parentsOfChild(m_modelParents, child).size() <= 1 &&
                parentsOfChild(m_otherParents, child).size() <= 1) {
                rewire(child, parents, "was wired to another parent on each side");
            }
        }
        // A node is put back only once, so this ends.
        while (breakCycles()) {
        }
    }

private:
    static const Graph& graphOf(const FileVersion& side) {
        return *side.project().graphs.at(side.document().id);
    }

    bool breakCycles() {
        const ParentsByChild parents = parentsIn(m_merged);
        bool hasRewired = false;
        for (const std::vector<Id>& cycle : cyclesIn(parents)) {
            const auto differsFrom = [&](const ParentsByChild& side) {
                return [&](const Id& node) {
                    return parentsOfChild(side, node) != parents.at(node) &&
                           !m_rewired.contains(node);
                };
            };
            const auto moved = std::ranges::find_if(cycle, differsFrom(m_modelParents));
            if (moved != cycle.end() && std::ranges::any_of(cycle, differsFrom(m_otherParents))) {
                rewire(*moved, parents.at(*moved), "would lie below itself with the wires of both");
                hasRewired = true;
            }
        }
        return hasRewired;
    }

    void rewire(const Id& child, const std::vector<Id>& parents, const std::string& cause) {
        m_rewired.insert(child);
        const std::vector<Id> wanted = parentsOfChild(m_modelParents, child);
        for (const Id& parent : parents) {
            if (!parent.empty() && std::ranges::count(wanted, parent) == 0) {
                unwire(m_merged.nodes.at(parent), child);
            }
        }
        for (const Id& parent : wanted) {
            if (m_merged.nodes.contains(parent) && std::ranges::count(parents, parent) == 0) {
                wireAsIn(m_model.nodes.at(parent), m_merged.nodes.at(parent), child);
            }
        }
        m_merging.clash({{"nodes", child.text()}, 2, child.text()}, cause);
    }

    Merging& m_merging;
    Graph& m_merged;
    const Graph& m_model; ///< The preferred side's.
    ParentsByChild m_modelParents;
    ParentsByChild m_otherParents;
    std::set<Id> m_rewired;
};

} // namespace

void untangleWires(Merging& merging, Graph& merged) {
    Untangler(merging, merged).run();
}

} // namespace sandtable
