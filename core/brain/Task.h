#pragma once

#include "brain/Gate.h"

namespace sandtable {

/// In a header, since the Priority node above it scores it.
class Task final : public PassThrough {
public:
    explicit Task(NodeSetup& setup);

    /// With its bonus if it is running. Below zero if it may not run.
    double score(Tick& tick) const;

private:
    double alongCurve(double input) const;

    Gate m_gate;
    Input m_score;
    Input m_hysteresis;
    std::vector<Vec2> m_curve;
    bool m_smooth;
};

} // namespace sandtable
