#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class Wander final : public SteeringAction {
public:
    explicit Wander(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::Wander), m_turning(setup.input("turning")),
          m_rudder(setup.state<double>()), m_lastThink(setup.state<std::int64_t>()) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        const std::int64_t ticks = tick.isRunning(*this) ? tick.now() - tick.get(m_lastThink) : 1;
        tick.set(m_lastThink, tick.now());
        tick.set(m_rudder, steering::drift(tick.get(m_rudder), tick.random().nextFraction(),
                                           static_cast<double>(ticks) / tick.rate()));
        behaviour.amount = tick.get(m_rudder) * tick.read<double>(m_turning);
        return Status::Running;
    }

    Input m_turning;
    Slot<double> m_rudder;
    Slot<std::int64_t> m_lastThink;
};

} // namespace

NodeType describeWander() {
    return SteeringAction::describe(
        {.descriptor = {.id = "wander",
                        .label = "Wander",
                        .help = "Goes on in smooth random curves until it is stopped.",
                        .fields = {MoveAction::speedField(1.5),
                                   {.id = "turning",
                                    .label = "Turning",
                                    .help = "How sharply it curves at most.",
                                    .defaultValue = 120.0,
                                    .unit = "°/s",
                                    .min = 0,
                                    .max = 720,
                                    .bindable = true}}},
         .caption = "At {speed}",
         .create = createNode<Wander>});
}

} // namespace sandtable
