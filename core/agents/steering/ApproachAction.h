#pragma once

#include "agents/steering/SteeringAction.h"

namespace sandtable {

/// Heads for its "target", and succeeds once it is "within" that.
template <Behaviour::Kind Kind>
class ApproachAction final : public SteeringAction {
public:
    explicit ApproachAction(NodeSetup& setup)
        : SteeringAction(setup, Kind), m_target(setup.input("target")),
          m_within(setup.input("within")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.point = tick.read<Vec3>(m_target);
        return distanceTo(tick, behaviour.point) < tick.read<double>(m_within) ? Status::Success
                                                                               : Status::Running;
    }

    Input m_target;
    Input m_within;
};

} // namespace sandtable
