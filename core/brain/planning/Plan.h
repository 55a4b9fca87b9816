#pragma once

#include "brain/planning/Planner.h"
#include "brain/planning/SearchTree.h"

namespace sandtable {

/// Searches a planner over some thinks, and then runs it. The planner's root is its one child.
class Plan final : public Node {
public:
    explicit Plan(NodeSetup& setup);

    /// Null only if its graph has errors.
    const Planner* planner() const { return m_planner; }
    const SearchTree& tree() const { return m_tree; }
    /// What its latest search chose, once that is over.
    std::optional<std::size_t> choiceIn(const std::byte* state) const;

private:
    Status tick(Tick& tick) const override;
    /// False if there is nothing to choose from.
    bool start(Tick& tick) const;
    Status search(Tick& tick) const;

    const Planner* m_planner;
    std::vector<Assignment> m_inputs;
    Input m_iterations;
    Input m_perThink;
    Input m_exploration;
    SearchTree m_tree;
    Slot<std::uint16_t> m_choice; ///< From 1.
};

} // namespace sandtable
