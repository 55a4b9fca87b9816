#pragma once

#include <optional>

namespace sandtable {

/// How many simulated seconds a run makes in a real one.
class SpeedMeter {
public:
    void note(double realSeconds, double simulatedSeconds) {
        // Any shorter, and the figure would flicker.
        constexpr double window = 0.75;
        if (m_start && realSeconds - m_start->real >= window) {
            m_speed = (simulatedSeconds - m_start->simulated) / (realSeconds - m_start->real);
            m_start.reset();
        }
        m_start = m_start.value_or(Moment{realSeconds, simulatedSeconds});
    }

    /// Nothing until it has watched for long enough.
    std::optional<double> speed() const { return m_speed; }

private:
    struct Moment {
        double real;
        double simulated;
    };

    std::optional<Moment> m_start;
    std::optional<double> m_speed;
};

} // namespace sandtable
