#include "brain/planning/Planner.h"

#include "base/Limits.h"
#include "brain/Declarations.h"

#include <fmt/format.h>

namespace sandtable {

PlanAction::PlanAction(NodeSetup& setup)
    : PassThrough(setup), m_condition(setup.input("condition")), m_chance(setup.input("chance")),
      m_effects(compileOutcome(setup, "effects", "effect")),
      m_otherwise(compileOutcome(setup, "otherwise", "otherwise")) {
    if (m_condition.isAlways(0)) {
        setup.warn("node.unreachable", "never runs, because its condition is always no");
    }
}

std::vector<Assignment> PlanAction::compileOutcome(NodeSetup& setup, std::string_view field,
                                                   std::string_view label) {
    std::vector<const Key*> changed;
    std::vector<Assignment> outcome = setup.effects(field, label, &changed);
    for (const Key* key : changed) {
        if (key->place.scope == Scope::Local &&
            directionOf(*key->declaration) == PortDirection::None) {
            m_variables.push_back(key->place);
        } else {
            setup.reject("node.not_a_variable",
                         fmt::format("cannot imagine a change to \"{}\", which others can read: "
                                     "copy it into a local key under the Planner's Start",
                                     key->declaration->name));
        }
    }
    return outcome;
}

bool PlanAction::imagine(Tick& tick) const {
    const auto percent = tick.read<double>(m_chance);
    const bool comesOff =
        percent >= 100 || (percent > 0 && tick.random().nextFraction() * 100 < percent);
    for (const Assignment& effect : comesOff ? m_effects : m_otherwise) {
        effect.apply(tick);
    }
    return comesOff;
}

Planner::Planner(NodeSetup& setup)
    : Chooser(setup), m_start(setup.effects("start", "start")),
      m_endsWhen(setup.input("ends_when")), m_reward(setup.input("reward")),
      m_horizon(std::clamp(setup.fields().get<std::int32_t>("horizon"), 1, limits::planHorizon)),
      m_choice(setup.state<std::uint16_t>()) {
    for (NodeSetup* child : setup.children()) {
        const auto* action = dynamic_cast<const PlanAction*>(child->node());
        if (action == nullptr) {
            child->reject("node.misplaced", "needs a Plan Action between it and its Planner");
            continue;
        }
        m_actions.push_back(action);
        for (const KeyRef& key : action->variables()) {
            if (std::ranges::count(m_variables, key.offset, &KeyRef::offset) == 0) {
                m_variables.push_back(key);
            }
        }
    }
    if (m_reward.isConstant() && m_actions.size() > 1) {
        setup.warn("node.flat_reward",
                   "has a reward that never changes, so no action is better than another");
    }
    if (setup.parent() != nullptr && !setup.parent()->type().runsGraph()) {
        setup.warn("node.unsearched",
                   "is never searched, because it is not the root of a graph for a Plan to run");
    }
}

const PlanAction* Planner::start(Tick& tick) const {
    for (const Assignment& reading : m_start) {
        reading.apply(tick);
    }
    const auto first = std::ranges::find_if(
        m_actions, [&](const PlanAction* action) { return action->isPossible(tick); });
    return first == m_actions.end() || hasEnded(tick) ? nullptr : *first;
}

void Planner::saveVariables(Tick& tick) const {
    std::vector<std::byte>& saved = tick.outbox().savedVariables;
    saved.clear();
    for (const KeyRef& key : m_variables) {
        const std::span bytes(tick.state() + key.offset, key.size());
        saved.insert(saved.end(), bytes.begin(), bytes.end());
    }
}

void Planner::restoreVariables(Tick& tick) const {
    const std::byte* saved = tick.outbox().savedVariables.data();
    for (const KeyRef& key : m_variables) {
        std::copy_n(saved, key.size(), tick.state() + key.offset);
        saved += key.size();
    }
}

const Node* Planner::choose(Tick& tick) const {
    if (const std::size_t choice = tick.get(m_choice); choice > 0) {
        // A live edit can remove the action that was running.
        return tick.isRunning(*this) ? nullptr : m_actions[choice - 1];
    }
    return start(tick);
}

} // namespace sandtable
