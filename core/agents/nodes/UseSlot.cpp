#include "agents/ChannelAction.h"

namespace sandtable {
namespace {

class UseSlot final : public MoveAction {
public:
    explicit UseSlot(NodeSetup& setup)
        : MoveAction(setup), m_duration(setup.input("duration")),
          m_endsOn(setup.state<std::int64_t>()) {}

private:
    void begin(Tick& tick) const override {
        if (const auto held = AgentContext::of(tick).heldSlot()) {
            walkTo(tick,
                   {.goal = held->second.pose.position, .finalFacing = held->second.pose.forward});
        }
    }

    Status proceed(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        const auto held = context.heldSlot();
        if (!held) {
            return Status::Failure;
        }
        const auto& [claim, berth] = *held;
        if (tick.get(m_endsOn) == 0) {
            // In a crush, or without legs, it need not stand on the very spot.
            constexpr double armsLength = 1.0;
            const Status result = context.moveResult();
            if (result == Status::Running ||
                (result == Status::Failure &&
                 glm::distance(context.pose().position, berth.pose.position) > armsLength)) {
                return result;
            }
            tick.set(m_endsOn, tick.after(tick.read<double>(m_duration)));
        }
        if (tick.now() < tick.get(m_endsOn)) {
            return Status::Running;
        }
        claim->wasUsed = true;
        context.order(
            Happening{BuiltInEvent::Used, berth.object, tick.actor(), context.pose().position});
        return Status::Success;
    }

    Input m_duration;
    Slot<std::int64_t> m_endsOn; ///< 0 until it is there: no move arrives as early as tick 0.
};

} // namespace

NodeType describeUseSlot() {
    return {
        .descriptor =
            {.id = "use",
             .label = "Use",
             .category = "Slots",
             .help =
                 "Walks to the slot that a Claim above it holds, faces the slot's way, and stays "
                 "for a while. Then the object gets Used. Fails with no slot, or no way there.",
             .fields = {durationField("duration", "Duration", "How long to stay.", 1),
                        MoveAction::speedField(1.5)}},
        .caption = "For {duration}",
        .create = createNode<UseSlot>};
}

} // namespace sandtable
