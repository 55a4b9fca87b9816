#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// Runs its child again each time that it ends in `Again`, for at most "times" passes. The next
/// pass waits for the next tick, so a child that ends at once cannot hang the brain.
template <Status Again>
class Loop final : public Node {
public:
    explicit Loop(NodeSetup& setup)
        : Node(setup), m_times(setup.input("times")), m_passes(setup.state<std::int32_t>()) {
        setup.traits.outcomes = {setup.childCan(Status::Success), setup.childCan(Status::Failure),
                                 true};
        setup.traits.allow(Again, setup.childCan(Again) && !m_times.isAlways(0));
    }

private:
    Status tick(Tick& tick) const override {
        if (const Status status = tick.run(onlyChild()); status != Again) {
            return status;
        }
        const auto times = tick.read<std::int32_t>(m_times);
        if (times == 0) {
            return Status::Running;
        }
        tick.set(m_passes, tick.get(m_passes) + 1);
        return tick.get(m_passes) >= times ? Again : Status::Running;
    }

    Input m_times;
    Slot<std::int32_t> m_passes;
};

inline FieldDescriptor loopTimesField() {
    return {.id = "times",
            .label = "Times",
            .help = "The most passes to make; 0 for no limit.",
            .type = FieldType::Int,
            .defaultValue = 3,
            .min = 0,
            .max = 1'000'000,
            .bindable = true};
}

inline std::string loopCaption(const Fields& fields) {
    return fields["times"] == Value(0) ? "Without limit" : "Up to {times} times";
}

} // namespace sandtable
