#include "brain/EventFilter.h"

namespace sandtable {
namespace {

class WaitForEvent final : public Action {
public:
    explicit WaitForEvent(NodeSetup& setup)
        : Action(setup), m_filter(setup), m_cursor(setup.lastingState<std::uint64_t>()) {
        setup.traits.allow(Status::Failure, false);
    }

private:
    Status update(Tick& tick) const override {
        while (tick.offerNextEvent(m_cursor)) {
            if (m_filter.matches(tick)) {
                m_filter.keep(tick);
                return Status::Success;
            }
        }
        return Status::Running;
    }

    EventFilter m_filter;
    Slot<std::uint64_t> m_cursor;
};

} // namespace

NodeType describeWaitForEvent() {
    std::vector<FieldDescriptor> fields = EventFilter::fields({});
    fields.push_back(Gate::field(
        "Pass over events for which this does not hold. It can read payload and sender."));
    return {.descriptor = {.id = "wait_for_event",
                           .label = "Wait for Event",
                           .category = "Events",
                           .help = "Runs until the actor is sent the event, then succeeds.",
                           .fields = std::move(fields)},
            .caption = "Until {event}",
            .create = createNode<WaitForEvent>};
}

} // namespace sandtable
