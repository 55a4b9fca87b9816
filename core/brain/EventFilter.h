#pragma once

#include "brain/Gate.h"

namespace sandtable {

/// For a node that waits for the event in its "event" field.
class EventFilter {
public:
    explicit EventFilter(NodeSetup& setup);

    /// "event", and the fields for the keys that keep its payload and sender.
    static std::vector<FieldDescriptor> fields(const FieldCondition& usedIf);

    /// Whether the event on offer is the one, and the node's condition holds for it.
    bool matches(Tick& tick) const { return isOnOffer(tick) && m_gate.holds(tick); }
    bool isOnOffer(const Tick& tick) const { return tick.offeredEvent().type == m_event; }
    /// Stores the payload and the sender of the event on offer.
    void keep(Tick& tick) const;

private:
    std::uint32_t m_event = 0;
    Gate m_gate;
    std::optional<KeyRef> m_payloadKey;
    std::optional<KeyRef> m_senderKey;
};

} // namespace sandtable
