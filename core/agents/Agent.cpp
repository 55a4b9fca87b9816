#include "agents/Agent.h"

namespace sandtable {

bool Agent::isQuestion(const Errand& errand) {
    return std::holds_alternative<Transfer>(errand) ||
           std::get_if<SpawnOrder>(std::get_if<Order>(&errand)) != nullptr;
}

std::optional<Vec3> AgentsOwner::positionOf(ActorIndex actor, ActorIndex asker) const {
    const std::optional<Belief> known = belief(actor, asker);
    return known ? std::optional(known->position) : std::nullopt;
}

std::optional<Operand> AgentsOwner::fieldValue(ActorIndex actor, ActorIndex asker,
                                               std::size_t field) const {
    const std::optional<Belief> known = belief(actor, asker);
    return known && known->isCurrent ? m_host.fieldValue(actor, field) : std::nullopt;
}

std::optional<Belief> AgentContext::beliefAbout(const Operand& actor) const {
    const std::optional<ActorIndex> other = m_tick.living(actor);
    return other ? m_owner.belief(*other, m_actor) : std::nullopt;
}

std::optional<std::pair<Claim*, Berth>> AgentContext::heldSlot() const {
    for (Claim& claim : agent().claims | std::views::reverse) {
        if (const auto berth = claim.object
                                   ? slots().berthOf(host(), *claim.object, {m_actor, claim.node})
                                   : std::nullopt;
            berth && !berth->isQueue) {
            return std::pair(&claim, *berth);
        }
    }
    return std::nullopt;
}

bool AgentContext::isFreeFor(const Node& node, Channel channel) const {
    const std::uint32_t owner = ownerOf(channel).value_or(node.index());
    if (owner != node.index() && !std::exchange(agent().hasClashed, true)) {
        m_tick.note(channel == Channel::Legs ? Note::Kind::LegsTaken : Note::Kind::AimTaken, node)
            .otherNode = owner;
    }
    return owner == node.index();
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

} // namespace sandtable
