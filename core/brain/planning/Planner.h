#pragma once

#include "brain/Choices.h"

namespace sandtable {

/// One thing that a planner can imagine doing. Its child is what does it.
class PlanAction final : public PassThrough {
public:
    explicit PlanAction(NodeSetup& setup);

    bool isPossible(const Tick& tick) const { return tick.read<bool>(m_condition); }
    /// Draws if it is uncertain, and applies the outcome's effects. True if it came off.
    bool imagine(Tick& tick) const;
    /// The keys that it may change, each as often as it does.
    const std::vector<KeyRef>& variables() const { return m_variables; }

private:
    std::vector<Assignment> compileOutcome(NodeSetup& setup, std::string_view field,
                                           std::string_view label);

    std::vector<KeyRef> m_variables;
    Input m_condition;
    Input m_chance;
    std::vector<Assignment> m_effects;
    std::vector<Assignment> m_otherwise;
};

/// The model that a Plan node searches. Ticked, it runs the action that it was told to.
class Planner final : public Chooser {
public:
    explicit Planner(NodeSetup& setup);

    const std::vector<const PlanAction*>& actions() const { return m_actions; }
    int horizon() const { return m_horizon; }
    bool hasEnded(const Tick& tick) const { return tick.read<bool>(m_endsWhen); }
    double reward(const Tick& tick) const { return tick.read<double>(m_reward); }
    /// Reads the variables, and gives the first possible action. Null if there is none, or the end
    /// has come.
    const PlanAction* start(Tick& tick) const;

    // Actions are imagined on the variables themselves, between these.
    void saveVariables(Tick& tick) const;
    void restoreVariables(Tick& tick) const;

    /// Just before it is ticked.
    void setChoice(Tick& tick, std::size_t action) const {
        tick.set(m_choice, static_cast<std::uint16_t>(action + 1));
    }

private:
    const Node* choose(Tick& tick) const override;
    bool reconsiders() const override { return false; }

    std::vector<Assignment> m_start;
    Input m_endsWhen;
    Input m_reward;
    int m_horizon;
    std::vector<const PlanAction*> m_actions;
    std::vector<KeyRef> m_variables;
    Slot<std::uint16_t> m_choice; ///< From 1.
};

} // namespace sandtable
