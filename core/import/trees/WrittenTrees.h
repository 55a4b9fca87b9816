#pragma once

#include "project/GraphWalk.h"

namespace sandtable {

/// The graphs that go into one XML file, and how each reaches the keys that are not its own.
class WrittenTrees {
public:
    WrittenTrees(const Project& project, const Id& main);

    /// Each before those that it runs.
    const std::vector<Id>& graphs() const { return m_graphs; }
    /// Those of its nodes that run.
    const std::set<Id>& nodesOf(const Id& graph) const { return m_facts.at(graph).nodes; }
    /// Whether the calls to it can share their whole blackboard with it, and need to.
    bool isAutoremapped(const Id& graph) const { return m_facts.at(graph).isAutoremapped; }
    /// With "@" in front, if it has to be fetched from the root's blackboard.
    std::string keyName(const Id& graph, const std::string& key) const;

private:
    struct Call {
        Id caller;
        const GraphNode* node;
    };
    struct Facts {
        std::set<Id> nodes;
        std::vector<Call> calls; ///< To it.
        bool needsWiderKeys = false;
        bool isAutoremapped = false;
    };

    void add(const Id& graph);
    bool hasOwnKey(const Id& graph, const std::string& key) const;
    bool canAutoremap(const Id& graph) const;

    const Project& m_project;
    std::vector<Id> m_graphs;
    std::map<Id, Facts> m_facts;
};

} // namespace sandtable
