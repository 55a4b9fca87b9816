#pragma once

#include "agents/NodeFields.h"

namespace sandtable {

/// An instant action on the actor in its "actor" field. It fails if that is not alive.
class TargetedAction : public InstantAction {
public:
    explicit TargetedAction(NodeSetup& setup)
        : InstantAction(setup), m_target(setup.input("actor")) {
        setup.traits.allow(Status::Failure, true);
    }

protected:
    virtual Order orderFor(const Tick& tick, ActorIndex target) const = 0;

private:
    Status update(Tick& tick) const final {
        const std::optional<ActorIndex> target = tick.living(m_target.expression.evaluate(tick));
        if (!target) {
            return Status::Failure;
        }
        AgentContext::of(tick).order(orderFor(tick, *target));
        return Status::Success;
    }

    Input m_target;
};

} // namespace sandtable
