#pragma once

#include "agents/Definitions.h"
#include "agents/Sight.h"
#include "brain/CompiledGraph.h"

namespace sandtable {

/// One actor's mind: what its components set up, and the plain data that changes as it runs.
struct Agent {
    static constexpr std::uint32_t noTeam = 0;

    const CompiledGraph* graph = nullptr;
    const Route* route = nullptr;
    std::optional<Sight> sight;
    std::uint32_t team = noTeam;
    std::size_t memoryOffset = 0; ///< Of its keys, which its graph's state block follows.

    RandomStream random;
    Perception perception;
    std::uint32_t routeStep = 0; ///< Outlives the Patrol node, so that a patrol resumes.

    void archive(StateArchive& archive) { archive(random.state, perception, routeStep); }
};

/// What an actor wants of its legs after this tick's thinking.
struct MoveOrder {
    enum class Kind : std::uint8_t { Unchanged, Move, Stop };
    Kind kind = Kind::Unchanged;
    MoveRequest request;
};

/// What a world node works with. Orders reach the host only after all brains have thought.
class AgentContext : public BrainOwner {
public:
    AgentContext(const Host& host, ActorIndex actor, Agent& agent, MoveOrder& order)
        : m_host(host), m_actor(actor), m_agent(agent), m_order(order) {}

    static AgentContext& of(const Tick& tick) { return static_cast<AgentContext&>(tick.owner()); }

    Agent& agent() const { return m_agent; }
    Pose pose() const { return m_host.pose(m_actor); }
    void move(const MoveRequest& request) { m_order = {MoveOrder::Kind::Move, request}; }
    void stopMoving() { m_order = {.kind = MoveOrder::Kind::Stop}; }

    /// The latest move as a node's result: running until it has arrived or failed.
    Status moveResult() const;

private:
    const Host& m_host;
    ActorIndex m_actor;
    Agent& m_agent;
    MoveOrder& m_order;
};

/// An action that walks. The actor halts if it is interrupted.
class MoveAction : public Action {
public:
    explicit MoveAction(NodeSetup& setup) : Action(setup), m_speed(setup.input("speed")) {}

    static FieldDescriptor speedField(double defaultSpeed);

protected:
    void walkTo(Tick& tick, const Vec3& goal, double stopDistance = 0.0) const;

private:
    void stop(Tick& tick) const final { AgentContext::of(tick).stopMoving(); }

    Input m_speed;
};

} // namespace sandtable
