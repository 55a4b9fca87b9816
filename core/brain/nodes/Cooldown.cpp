#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class Cooldown final : public Node {
public:
    explicit Cooldown(NodeSetup& setup)
        : Node(setup), m_duration(setup.input("duration")),
          m_resetsOnLeaving(setup.fields().get<bool>("reset_on_leaving")),
          m_readyOn(setup.lastingState<std::int64_t>()) {
        if (m_resetsOnLeaving) {
            setup.hearOfLeaving();
        }
    }

private:
    Status tick(Tick& tick) const override {
        if (tick.now() < tick.get(m_readyOn)) {
            return Status::Failure;
        }
        const Status status = tick.run(onlyChild());
        if (status == Status::Success) {
            tick.set(m_readyOn, tick.after(tick.read<double>(m_duration)));
        }
        return status;
    }

    void leave(Tick& tick) const override {
        if (m_resetsOnLeaving) {
            tick.set(m_readyOn, 0);
        }
    }

    Input m_duration;
    bool m_resetsOnLeaving;
    Slot<std::int64_t> m_readyOn;
};

} // namespace

NodeType describeCooldown() {
    return {
        .descriptor = {.id = "cooldown",
                       .label = "Cooldown",
                       .category = "Decorators",
                       .help = "After its child succeeds, fails for a while without running it. A "
                               "child that fails or is stopped starts no cooldown.",
                       .fields = {durationField("duration", "Duration",
                                                "How long after a success it fails.", 5),
                                  {.id = "reset_on_leaving",
                                   .label = "Reset on leaving",
                                   .help =
                                       "End the cooldown when a node above this one is stopped.",
                                   .type = FieldType::Bool,
                                   .defaultValue = false}}},
        .kind = NodeKind::Decorator,
        .caption = "Rests for {duration}",
        .create = createNode<Cooldown>};
}

} // namespace sandtable
