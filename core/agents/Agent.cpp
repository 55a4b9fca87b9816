#include "agents/Agent.h"

namespace sandtable {

Status AgentContext::moveResult() const {
    // The host has not heard of this tick's request yet, so its status is the previous one's.
    if (agent().order.kind == MoveOrder::Kind::Move) {
        return Status::Running;
    }
    const MoveStatus status = host().moveStatus(m_actor);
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

void MoveAction::walkTo(Tick& tick, const Vec3& goal, double stopDistance) const {
    AgentContext::of(tick).move({goal, tick.read<double>(m_speed), stopDistance});
}

} // namespace sandtable
