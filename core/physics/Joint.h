#pragma once

#include "physics/LiveBody.h"

#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>

namespace sandtable::physics {

struct Joint {
    void archive(StateArchive& archive);
    /// Brings any numbers within range, and leaves those that are alone.
    void bound();
    bool hasMotor() const {
        return definition.kind == JointDefinition::Kind::Hinge && definition.motorTorque > 0;
    }
    /// Before each step: follows the hinge's angle, and sets the frames, limits and motor from it.
    void prepare(btGeneric6DofSpring2Constraint& constraint, const LiveBody& own,
                 const LiveBody& other);

    BodyId body = 0;
    JointDefinition definition;
    Transform rest;     ///< Where the body was in the other's space when they were joined.
    double angle = 0.0; ///< In radians, with its whole turns.
    double pull = 0.0;  ///< That it bore in the last step, in newtons.
};

} // namespace sandtable::physics
