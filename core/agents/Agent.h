#pragma once

#include "agents/Definitions.h"
#include "agents/Sight.h"
#include "brain/CompiledGraph.h"

namespace sandtable {

/// What an actor wants of its legs after this tick's thinking.
struct MoveOrder {
    enum class Kind : std::uint8_t { Unchanged, Move, Stop };
    Kind kind = Kind::Unchanged;
    MoveRequest request;
};

struct DoorOrder {
    std::string_view door;
    bool opens = false;
};

/// What an actor's components set up, and what its world nodes keep between ticks.
struct Agent {
    const Route* route = nullptr;
    std::optional<Sight> sight;
    // These reach the host only after all brains have thought.
    MoveOrder order;
    std::vector<DoorOrder> doorOrders;

    Perception perception;
    std::uint32_t routeStep = 0; ///< Outlives the Patrol node, so that a patrol resumes.

    void archive(StateArchive& archive) { archive(perception, routeStep); }
};

/// What Agents hands its brains.
class AgentsOwner final : public BrainOwner {
public:
    AgentsOwner(const Host& host, std::span<Agent> agents) : m_host(host), m_agents(agents) {}
    Vec3 positionOf(ActorIndex actor) const override { return m_host.pose(actor).position; }
    std::optional<double> paintedValue(std::size_t layer, const Vec3& place) const override {
        return m_host.paintedValue(layer, place);
    }

private:
    friend class AgentContext;

    const Host& m_host;
    std::span<Agent> m_agents;
};

/// What a world node works with.
class AgentContext {
public:
    static AgentContext of(const Tick& tick) {
        return {static_cast<const AgentsOwner&>(tick.owner()), tick.actor()};
    }

    const Host& host() const { return m_owner.m_host; }
    Agent& agent() const { return m_owner.m_agents[m_actor]; }
    Pose pose() const { return host().pose(m_actor); }
    void move(const MoveRequest& request) const {
        agent().order = {MoveOrder::Kind::Move, request};
    }
    void stopMoving() const { agent().order = {.kind = MoveOrder::Kind::Stop}; }

    /// Of the latest move, also if the host is yet to hear of it.
    MoveStatus moveStatus() const;
    /// The latest move as a node's result: running until it has arrived or failed.
    Status moveResult() const;

private:
    AgentContext(const AgentsOwner& owner, ActorIndex actor) : m_owner(owner), m_actor(actor) {}

    const AgentsOwner& m_owner;
    ActorIndex m_actor;
};

/// An action that walks. The actor halts if it is interrupted.
class MoveAction : public Action {
public:
    explicit MoveAction(NodeSetup& setup) : Action(setup), m_speed(setup.input("speed")) {}

    static FieldDescriptor speedField(double defaultSpeed);

protected:
    /// At the node's speed.
    void walkTo(Tick& tick, MoveRequest move) const;

private:
    void stop(Tick& tick) const final { AgentContext::of(tick).stopMoving(); }

    Input m_speed;
};

} // namespace sandtable
