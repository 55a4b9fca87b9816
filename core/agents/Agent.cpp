#include "agents/Agent.h"

namespace sandtable {

std::uint32_t Agent::spawnsOrdered() const {
    return std::ranges::count_if(
        orders, [](const Order& one) { return std::holds_alternative<SpawnOrder>(one); });
}

MoveStatus AgentContext::moveStatus() const {
    const MoveOrder::Kind order = agent().order.kind;
    if (order == MoveOrder::Kind::Unchanged) {
        return host().moveStatus(m_actor);
    }
    return order == MoveOrder::Kind::Move ? MoveStatus::Moving : MoveStatus::Idle;
}

Status AgentContext::moveResult() const {
    const MoveStatus status = moveStatus();
    if (status == MoveStatus::Moving) {
        return Status::Running;
    }
    return status == MoveStatus::Arrived ? Status::Success : Status::Failure;
}

FieldDescriptor MoveAction::speedField(double defaultSpeed) {
    return {.id = "speed",
            .label = "Speed",
            .help = "How fast to go, up to the actor's top speed.",
            .defaultValue = defaultSpeed,
            .unit = "m/s",
            .min = 0.01,
            .max = 100,
            .bindable = true};
}

void MoveAction::walkTo(Tick& tick, MoveRequest move) const {
    move.speed = tick.read<double>(m_speed);
    AgentContext::of(tick).move(move);
}

} // namespace sandtable
