#pragma once

#include "agents/steering/SteeringAction.h"

namespace sandtable {

/// Swerves from what it would meet within its "look_ahead", until it is stopped.
template <Behaviour::Kind Kind>
class AvoidAction final : public SteeringAction {
public:
    explicit AvoidAction(NodeSetup& setup)
        : SteeringAction(setup, Kind), m_lookAhead(setup.input("look_ahead")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.amount = tick.read<double>(m_lookAhead);
        return Status::Running;
    }

    Input m_lookAhead;
};

} // namespace sandtable
