#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// A decorator whose "duration" counts from its own start.
class TimedDecorator : public Node {
public:
    explicit TimedDecorator(NodeSetup& setup)
        : Node(setup), m_duration(setup.input("duration")), m_endsOn(setup.state<std::int64_t>()) {}

protected:
    bool timeIsUp(Tick& tick) const {
        if (!tick.isRunning(*this)) {
            tick.set(m_endsOn, tick.after(tick.read<double>(m_duration)));
        }
        return tick.now() >= tick.get(m_endsOn);
    }

private:
    Input m_duration;
    Slot<std::int64_t> m_endsOn;
};

} // namespace sandtable
