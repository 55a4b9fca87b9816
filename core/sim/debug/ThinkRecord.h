#pragma once

#include "sim/debug/KeyOrigin.h"

namespace sandtable {

/// One of a node's expressions, as it stood when the node was looked at.
struct Evidence {
    /// A key, a sense or a call within it.
    struct Part {
        std::string text;
        std::string value;
        std::optional<KeySeen> key;
    };

    std::string text; ///< Of a chain of "and"s that is false, only the link that is.
    std::string value;
    bool isFalse = false;
    std::vector<Part> parts;
};

/// What is known of one node in one think.
struct NodeRecord {
    bool wasRunning = false; ///< Before it.
    bool wasLocked = false;
    bool wasLookedAt = false;
    bool began = false;
    bool wasStopped = false;
    std::optional<Status> result;
    std::optional<Status> passedOver; ///< Of a transition.
    std::optional<double> score;
    std::size_t tracesBefore = 0; ///< When it was looked at.
    std::vector<Evidence> evidence;
    std::optional<Answer> sight;     ///< If it asked what the actor sees.
    std::optional<Answer> hindrance; ///< Of an Attack.
    MoveStatus move = MoveStatus::Idle;
};

/// One think of one actor, replayed with all that its nodes read.
class ThinkRecord {
public:
    /// The latest that the actor had after `ticks` ticks.
    ThinkRecord(const History& history, ActorIndex actor, std::int64_t ticks, const Jobs& jobs);
    ThinkRecord(const ThinkRecord&) = delete;
    ThinkRecord& operator=(const ThinkRecord&) = delete;

    /// Null if it did not think.
    const CompiledGraph* graph() const { return m_graph; }
    ActorIndex actor() const { return m_actor; }
    World& world() { return m_timeline.world(); }
    const NodeRecord& operator[](std::uint32_t node) const { return m_nodes[node]; }
    const std::vector<NodeTrace>& traces() const { return m_traces; }

private:
    void look(const Tick& tick, const Node& node);
    void takeTraces();

    Timeline m_timeline;
    ActorIndex m_actor;
    const CompiledGraph* m_graph = nullptr;
    std::vector<NodeRecord> m_nodes;
    std::vector<NodeTrace> m_traces;
};

} // namespace sandtable
