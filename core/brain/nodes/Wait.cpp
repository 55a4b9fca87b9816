#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class Wait final : public Action {
public:
    explicit Wait(NodeSetup& setup)
        : Action(setup), m_duration(setup.input("duration")), m_extra(setup.input("random_extra")),
          m_endsOn(setup.state<std::int64_t>()) {
        setup.traits.outcomes = {true, false, !m_duration.isAlways(0) || !m_extra.isAlways(0)};
    }

private:
    void start(Tick& tick) const override {
        auto seconds = tick.read<double>(m_duration);
        if (const auto extra = tick.read<double>(m_extra); extra > 0.0) {
            seconds += extra * tick.random().nextFraction();
        }
        tick.set(m_endsOn, tick.after(seconds));
    }

    Status update(Tick& tick) const override {
        return tick.now() >= tick.get(m_endsOn) ? Status::Success : Status::Running;
    }

    Input m_duration;
    Input m_extra;
    Slot<std::int64_t> m_endsOn;
};

} // namespace

NodeType describeWait() {
    return {
        .descriptor =
            {.id = "wait",
             .label = "Wait",
             .category = "Flow",
             .help = "Does nothing for a while, then succeeds.",
             .fields = {durationField("duration", "Duration", "The least time to wait.", 1.0),
                        durationField("random_extra", "Random extra",
                                      "Up to this much longer, drawn anew for each wait.", 0.0)}},
        .caption = "For {duration}",
        .create = createNode<Wait>};
}

} // namespace sandtable
