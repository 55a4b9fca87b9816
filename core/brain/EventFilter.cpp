#include "brain/EventFilter.h"

#include "brain/Declarations.h"

#include <fmt/format.h>

namespace sandtable {

EventFilter::EventFilter(NodeSetup& setup) {
    static const Fact payload{.read = [](const Tick& tick) { return tick.offeredEvent().payload; }};
    static const Fact sender{
        .read = [](const Tick& tick) { return scalar(tick.offeredEvent().sender); }};
    const BrainLibrary& library = setup.symbols().library();
    const Record* event = setup.referred("event", library.events);
    if (event == nullptr) {
        return;
    }
    m_event = static_cast<std::uint32_t>(event - library.events.data());
    KeyTable keys(&setup.keys());
    keys.declare("sender", {.type = {FieldType::Actor}, .fact = &sender});
    m_senderKey = setup.output("sender_key", {FieldType::Actor});
    if (const auto type = declaredType(event->fields, library.enums)) {
        keys.declare("payload", {.type = *type, .fact = &payload});
        m_payloadKey = setup.output("payload_key", *type);
    } else if (setup.fields()["payload_key"] != Value(Binding())) {
        setup.reject("node.field_type",
                     fmt::format("keeps a payload, but \"{}\" carries none", event->name));
    }
    m_gate = Gate(setup, keys);
}

std::vector<FieldDescriptor> EventFilter::fields(const FieldCondition& usedIf) {
    FieldDescriptor event = referenceField("event", "Event", "The event to wait for.", "event");
    event.offersBuiltIns = true;
    return {onlyIf(usedIf, event),
            onlyIf(usedIf, optionalKeyField("payload_key", "Payload to",
                                            "A key to keep the event's payload in.")),
            onlyIf(usedIf, optionalKeyField("sender_key", "Sender to",
                                            "A key to keep the actor that sent it in."))};
}

void EventFilter::keep(Tick& tick) const {
    if (m_payloadKey) {
        tick.write({.key = *m_payloadKey, .operand = tick.offeredEvent().payload});
    }
    if (m_senderKey) {
        tick.write({.key = *m_senderKey, .operand = scalar(tick.offeredEvent().sender)});
    }
}

} // namespace sandtable
