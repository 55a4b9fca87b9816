#include "agents/Agent.h"
#include "base/CommonFields.h"
#include "brain/NodeSetup.h"

namespace sandtable {
namespace {

class PlayClip final : public Action {
public:
    explicit PlayClip(NodeSetup& setup)
        : Action(setup), m_clip(setup.fields().get<Id>("clip")),
          m_repeats(setup.fields().get<bool>("repeats")),
          m_waits(setup.fields().get<bool>("waits")), m_endsOn(setup.state<std::int64_t>()) {
        setup.traits.outcomes = {!m_waits || !m_repeats, false, m_waits};
    }

private:
    void start(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        if (const std::optional<std::size_t> clip = indexOfId(context.ai().clips, m_clip)) {
            tick.set(m_endsOn,
                     m_repeats ? INT64_MAX : tick.after(context.ai().clips[*clip].seconds));
            context.agent().clipEndsOn = tick.get(m_endsOn);
            context.order(ClipOrder{static_cast<std::uint32_t>(*clip), m_repeats});
        }
    }

    Status update(Tick& tick) const override {
        return m_waits && tick.now() < tick.get(m_endsOn) ? Status::Running : Status::Success;
    }

    // Unless another node has played a clip since.
    void stop(Tick& tick) const override {
        if (const AgentContext context = AgentContext::of(tick);
            context.agent().clipEndsOn == tick.get(m_endsOn)) {
            context.stopClip();
        }
    }

    Id m_clip;
    bool m_repeats;
    bool m_waits;
    Slot<std::int64_t> m_endsOn;
};

} // namespace

NodeType describePlayClip() {
    return {
        .descriptor =
            {.id = "play_clip",
             .label = "Play Clip",
             .category = "Animation",
             .help = "Shows a clip in place of those that the Animator chooses. It does not move "
                     "the actor.",
             .fields =
                 {referenceField("clip", "Clip", "Of any skeleton.", "clip"),
                  boolField("repeats", "Repeats", "It goes on until it is stopped.", false),
                  boolField(
                      "waits", "Waits",
                      "The node runs until the clip ends, and stopping the node stops the clip. "
                      "Otherwise it succeeds at once.",
                      true)}},
        .caption = "{clip}",
        .create = createNode<PlayClip>};
}

} // namespace sandtable
