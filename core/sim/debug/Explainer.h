#pragma once

#include "sim/debug/ThinkRecord.h"

namespace sandtable {

/// Puts a think into words. Each function adds a clause to the answer.
class Explainer {
public:
    /// All must outlive this. `think` must have a graph.
    Explainer(const History& history, ThinkRecord& think, const WorkContext& work, Answer& answer)
        : m_history(history), m_think(think), m_graph(*think.graph()), m_work(work),
          m_answer(answer) {}

    /// Whether the think got as far as the node, or it is a state that was active.
    bool wasReached(std::uint32_t node) const {
        return m_think[node].result || m_think[node].began;
    }
    /// For a node that was not reached.
    void whyUnreached(std::uint32_t node);
    void whyFailed(std::uint32_t node);

private:
    // Explainer.cpp: trees.
    void whyPassedBy(std::uint32_t parent, std::uint32_t child);
    void whyOutranked(std::uint32_t parent, std::uint32_t child);
    void whyOutscored(std::uint32_t parent, std::uint32_t child);
    void whyNotPlanned(std::uint32_t planner, std::uint32_t action);
    void whyItselfFailed(std::uint32_t node);
    /// False if its condition and its Only Ifs have nothing against it.
    bool tellClosedGate(std::uint32_t node);
    void tellValues(std::uint32_t node);
    void tellParts(std::uint32_t node, const Evidence& evidence);
    void tellWriter(std::uint32_t node, const KeySeen& key);

    // ExplainerOfMachines.cpp
    void whyNotEntered(std::uint32_t state);
    void whyNotTaken(std::uint32_t transition);
    void tellTrigger(std::uint32_t transition);
    std::uint32_t machineOf(std::uint32_t node) const;
    /// The innermost, as the think began.
    std::optional<std::uint32_t> activeStateIn(std::uint32_t machine) const;
    bool isWithin(std::uint32_t node, std::uint32_t outer) const;

    const NodeDefinition& definition(std::uint32_t node) const {
        return *m_graph.origin(node).node;
    }
    const std::string& typeOf(std::uint32_t node) const {
        return definition(node).type->descriptor.id;
    }
    bool isState(std::uint32_t node) const {
        return typeOf(node) == "state" || typeOf(node) == "final_state";
    }
    Phrase named(std::uint32_t node) const { return nodePhrase(m_graph.origin(node)); }
    /// For a Case, a Task or the like that has no name of its own, what it holds.
    Phrase namedBranch(std::uint32_t node) const;

    const History& m_history;
    ThinkRecord& m_think;
    const CompiledGraph& m_graph;
    const WorkContext& m_work;
    Answer& m_answer;
};

} // namespace sandtable
