#include "agents/ChannelAction.h"

namespace sandtable {

Status ChannelAction::update(Tick& tick) const {
    const AgentContext context = AgentContext::of(tick);
    if (std::optional<std::uint32_t>& owner = context.ownerOf(m_channel); owner != index()) {
        if (!context.isFreeFor(*this, m_channel)) {
            return Status::Running;
        }
        owner = index();
        begin(tick);
    }
    const Status status = proceed(tick);
    if (status != Status::Running) {
        context.ownerOf(m_channel).reset();
        end(tick, false);
    }
    return status;
}

void ChannelAction::stop(Tick& tick) const {
    if (std::optional<std::uint32_t>& owner = AgentContext::of(tick).ownerOf(m_channel);
        owner == index()) {
        owner.reset();
        end(tick, true);
    }
}

FieldDescriptor MoveAction::speedField(double defaultSpeed) {
    return bindable(numberField("speed", "Speed", "How fast to go, up to the actor's top speed.",
                                defaultSpeed, "m/s", 100, 0.01));
}

void MoveAction::walkTo(Tick& tick, MoveRequest move) const {
    move.speed = tick.read<double>(m_speed);
    AgentContext::of(tick).move(move);
}

void MoveAction::end(Tick& tick, bool wasStopped) const {
    if (const AgentContext context = AgentContext::of(tick);
        wasStopped || context.moveStatus() == MoveStatus::Moving) {
        context.stopMoving();
    }
}

FieldDescriptor AimAction::turnRateField() {
    return bindable(numberField("turn_rate", "Turn rate",
                                "How fast to turn, up to the actor's own rate.", 360, "°/s", 36'000,
                                1));
}

Aim& AimAction::aim(Tick& tick) const {
    std::optional<Aim>& held = AgentContext::of(tick).agent().aim;
    Aim& own = held ? *held : held.emplace();
    own.turnRate = tick.read<double>(m_turnRate);
    return own;
}

bool faces(const Pose& pose, const Vec3& point, double degrees) {
    constexpr double tooCloseToFace = 0.02;
    const Vec2 offset = onGround(point - pose.position);
    return glm::length(offset) <= tooCloseToFace ||
           glm::dot(offset, onGround(pose.forward)) >=
               std::cos(glm::radians(degrees)) * glm::length(offset);
}

} // namespace sandtable
