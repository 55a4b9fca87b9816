#pragma once

#include "brain/Gate.h"

namespace sandtable {

/// In a header, since the Selector above it watches it.
class Guard final : public Node {
public:
    explicit Guard(NodeSetup& setup);

    bool abortsLowerPriority() const { return m_abortsLower; }
    /// Whether its condition holds now, and did not when it was last tested.
    bool hasOpened(Tick& tick) const {
        const bool wasOpen = tick.get(m_open) != 0;
        return test(tick) && !wasOpen;
    }

private:
    Status tick(Tick& tick) const override;
    bool test(Tick& tick) const;

    Gate m_gate;
    bool m_abortsSelf;
    bool m_abortsLower;
    Slot<std::uint8_t> m_open;
};

} // namespace sandtable
