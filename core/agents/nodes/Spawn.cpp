#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class Spawn final : public Action {
public:
    explicit Spawn(NodeSetup& setup)
        : Action(setup), m_archetype(setup.fields().get<Id>("archetype")), m_space(setup),
          m_position(setup.input("position")), m_velocity(setup.input("velocity")),
          m_isChild(setup.fields().get<bool>("child")),
          m_key(setup.output("key", {FieldType::Actor})), m_ticket(setup.state<std::uint32_t>()) {
        setup.traits.allow(Status::Running, m_key.has_value());
        setup.traits.allow(Status::Failure, m_key.has_value());
    }

private:
    Status update(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        if (const std::uint32_t ticket = tick.get(m_ticket); m_key && ticket > 0) {
            const std::optional<ActorIndex> spawned = actorIn(context.agent().answerTo(ticket));
            tick.write({.key = *m_key, .operand = operandFor(spawned)});
            return spawned ? Status::Success : Status::Failure;
        }
        context.order(SpawnOrder{&m_archetype, m_space.point(tick, m_position),
                                 context.pose().forward, m_space.direction(tick, m_velocity),
                                 m_isChild});
        tick.set(m_ticket, context.agent().questionsAsked());
        return m_key ? Status::Running : Status::Success;
    }

    const Id& m_archetype;
    Space m_space;
    Input m_position;
    Input m_velocity;
    bool m_isChild;
    std::optional<KeyRef> m_key;
    Slot<std::uint32_t> m_ticket;
};

} // namespace

NodeType describeSpawn() {
    return {
        .descriptor =
            {.id = "spawn",
             .label = "Spawn",
             .category = "World",
             .help = "Brings in an actor that faces the same way. With a key, it runs until the "
                     "next think, and fails if the world had no room.",
             .fields = {referenceField("archetype", "Spawns", "The new actor's archetype.",
                                       "archetype"),
                        vectorField("position", "At", "Where its feet start.", {1, 0, 0}, "m",
                                    maxCoordinate),
                        vectorField("velocity", "Velocity", "Throws it, if its body can be thrown.",
                                    {}, "m/s", 1000),
                        Space::field(),
                        {.id = "child",
                         .label = "As a child",
                         .help = "This actor carries it along, unless it moves by itself.",
                         .type = FieldType::Bool,
                         .defaultValue = false},
                        optionalKeyField("key", "Actor to", "A key to keep the new actor in.")}},
        .caption = "{archetype}",
        .create = createNode<Spawn>};
}

} // namespace sandtable
