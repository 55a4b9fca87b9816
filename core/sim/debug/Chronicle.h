#pragma once

#include "sim/debug/LiveExpression.h"

namespace sandtable {

/// A state or an action from the tick after which it first showed, up to the one after which it no
/// longer did. An event, and an action that ends as it starts, last one tick.
struct Spell {
    std::int64_t from = 0;
    std::int64_t until = 0;
    std::string label;
    Id graph;
    Id node;
    bool fails = false; ///< Of an action: as it starts, on each of those ticks.
};

/// Spells that do not overlap, in order.
using Lane = std::vector<Spell>;

struct Plot {
    std::string expression;
    std::string fault;         ///< Why it cannot be read, as a clause.
    std::vector<float> values; ///< After each tick; not a number while the actor is not there.
};

/// What one actor did.
struct Chronicle {
    ActorIndex actor = 0;
    std::string name;
    // As many lanes as ran at once, with what began first at the top.
    std::vector<Lane> states;
    std::vector<Lane> actions;
    Lane events;
    std::vector<Plot> plots;

    // In order of tick.
    /// If it is a state or an action. Unless `isAfresh`, a state's spell goes on.
    void show(const CompiledGraph::Origin& origin, std::int64_t from, std::int64_t until,
              bool isAfresh, bool fails = false);
    void noteEvent(std::int64_t tick, const std::string& text);
};

/// Writes a chronicle, from the first tick on. The actor must be watched.
class Chronicler {
public:
    Chronicler(ActorIndex actor, const std::vector<std::string>& plotted);

    /// After each step.
    void note(World& world);
    const Chronicle& chronicle() const { return m_chronicle; }

private:
    void noteNodes(const World& world);
    void noteEvents(const World& world);

    Chronicle m_chronicle;
    std::vector<LiveExpression> m_plotted;
};

} // namespace sandtable
