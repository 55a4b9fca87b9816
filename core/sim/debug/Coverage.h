#pragma once

#include "sim/World.h"

#include <unordered_map>

namespace sandtable {

/// How often each node began, by its graph's id and then its own.
using NodeCounts = std::map<Id, std::map<Id, std::uint64_t>>;

void addCounts(NodeCounts& total, const NodeCounts& more);

/// Counts the nodes that run. Every actor must be watched.
class Coverage {
public:
    /// After each step.
    void note(const World& world);
    /// With a zero for each node that an actor's graph has, and that never ran.
    NodeCounts counts() const;

private:
    void settle();

    std::shared_ptr<const Bundle> m_bundle;
    std::unordered_map<const NodeDefinition*, std::uint64_t> m_latest; ///< Of `m_bundle`.
    std::set<const GraphDefinition*> m_brains;
    std::set<const GraphDefinition*> m_graphs; ///< With those that the brains run.
    NodeCounts m_earlier;
};

} // namespace sandtable
