#pragma once

#include "agents/Definitions.h"
#include "agents/Sight.h"
#include "agents/steering/Behaviour.h"
#include "brain/CompiledGraph.h"

namespace sandtable {

/// What an actor wants of its legs after this tick's thinking.
struct MoveOrder {
    enum class Kind : std::uint8_t { Unchanged, Move, Stop };
    Kind kind = Kind::Unchanged;
    MoveRequest request;
};

/// What an actor's components set up, and what its world nodes keep between ticks.
struct Agent {
    const Route* route = nullptr;
    std::optional<Sight> sight;
    // These reach the host only after all brains have thought.
    MoveOrder order;
    std::vector<Order> orders;

    std::vector<Behaviour> behaviours; ///< In the order of their nodes.
    Perception perception;
    std::uint32_t routeStep = 0; ///< Outlives the Patrol node, so that a patrol resumes.

    /// What came of the spawn orders of the latest think that gave any.
    std::vector<std::optional<ActorIndex>> spawned;

    /// Among `orders`. Just after one is given, this is its ticket.
    std::uint32_t spawnsOrdered() const;
    std::optional<ActorIndex> spawnedFor(std::uint32_t ticket) const {
        return ticket - 1 < spawned.size() ? spawned[ticket - 1] : std::nullopt;
    }

    void archive(StateArchive& archive) {
        archive(perception, routeStep);
        archive.list(spawned);
        archive.list(behaviours);
    }
};

/// What Agents hands its brains.
class AgentsOwner final : public BrainOwner {
public:
    /// The events that brains send are added to `orders`.
    AgentsOwner(const Host& host, const AiDefinition& ai, ActorStore<Agent>& agents,
                std::vector<std::pair<ActorIndex, Order>>& orders)
        : m_host(host), m_ai(ai), m_agents(agents), m_orders(orders) {}

    Vec3 positionOf(ActorIndex actor) const override { return m_host.pose(actor).position; }
    Vec3 velocityOf(ActorIndex actor) const override { return m_host.velocity(actor); }
    double healthOf(ActorIndex actor) const override { return m_host.health(actor); }
    std::optional<Operand> fieldValue(ActorIndex actor, std::size_t field) const override {
        return m_host.fieldValue(actor, field);
    }
    void noteSent(const Outbox::Letter& letter) override {
        m_orders.emplace_back(actorIn(scalar(letter.event.sender)).value_or(0), letter);
    }
    std::optional<double> paintedValue(std::size_t layer, const Vec3& place) const override {
        return m_host.paintedValue(layer, place);
    }

private:
    friend class AgentContext;

    const Host& m_host;
    const AiDefinition& m_ai;
    ActorStore<Agent>& m_agents;
    std::vector<std::pair<ActorIndex, Order>>& m_orders;
};

/// What a world node works with.
class AgentContext {
public:
    static AgentContext of(const Tick& tick) {
        return {static_cast<const AgentsOwner&>(tick.owner()), tick.actor()};
    }

    const Host& host() const { return m_owner.m_host; }
    const AiDefinition& ai() const { return m_owner.m_ai; }
    Agent& agent() const { return m_owner.m_agents[m_actor]; }
    Pose pose() const { return host().pose(m_actor); }
    void move(const MoveRequest& request) const {
        agent().order = {MoveOrder::Kind::Move, request};
    }
    void order(const Order& order) const { agent().orders.push_back(order); }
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
