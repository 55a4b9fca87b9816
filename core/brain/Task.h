#pragma once

#include "brain/Curve.h"
#include "brain/Gate.h"

namespace sandtable {

/// In a header, since the Priority node above it scores it.
class Task final : public PassThrough {
public:
    explicit Task(NodeSetup& setup);

    /// With its bonus if it is running. Below zero if it may not run.
    double score(Tick& tick) const;

private:
    Gate m_gate;
    Input m_score;
    Input m_hysteresis;
    Curve m_curve;
};

} // namespace sandtable
