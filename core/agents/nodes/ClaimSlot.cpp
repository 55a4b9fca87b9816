#include "agents/ChannelAction.h"
#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class ClaimSlot final : public Node {
public:
    explicit ClaimSlot(NodeSetup& setup)
        : Node(setup), m_tag(setup.fields().get<Id>("tag")),
          m_isOfOne(setup.fields()["of"] == Value("one_object")), m_object(setup.input("object")),
          m_near(setup.input("near")), m_within(setup.input("within")),
          m_queues(setup.fields().get<bool>("queues")), m_speed(setup.input("speed")),
          m_queuedAt(setup.state<std::uint32_t>()) {
        setup.traits.acts = true;
        setup.traits.allow(Status::Running, true);
    }

private:
    Status tick(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        const Claim* claim = context.agent().claimOf(index());
        if (claim == nullptr) {
            return ask(tick);
        }
        const std::optional<Berth> berth =
            claim->object
                ? context.slots().berthOf(context.host(), *claim->object, {tick.actor(), index()})
                : std::nullopt;
        if (berth && berth->isQueue) {
            waitAt(tick, *berth);
            return Status::Running;
        }
        leaveQueue(tick);
        const Status status =
            berth || tick.isLocked(onlyChild()) ? tick.run(onlyChild()) : Status::Failure;
        if (status != Status::Running) {
            tick.stop(onlyChild());
            stop(tick);
        }
        return status;
    }

    // With nothing to be had it fails at once, and so disturbs no branch of a lower priority.
    Status ask(Tick& tick) const {
        const AgentContext context = AgentContext::of(tick);
        const SlotRequest request{{tick.actor(), index()},
                                  &m_tag,
                                  m_isOfOne ? tick.living(m_object.expression.evaluate(tick))
                                            : std::nullopt,
                                  tick.read<Vec3>(m_near),
                                  tick.read<double>(m_within),
                                  m_queues};
        if ((m_isOfOne && !request.object) ||
            !context.slots().hasOpening(context.host(), request, tick.now())) {
            return Status::Failure;
        }
        context.agent().claims.push_back({index()});
        context.request(request);
        return Status::Running;
    }

    void waitAt(Tick& tick, const Berth& berth) const {
        const AgentContext context = AgentContext::of(tick);
        // A live edit may have taken its legs, and so ended its move.
        const bool wasSent =
            tick.get(m_queuedAt) == berth.place + 1 && context.ownerOf(Channel::Legs) == index();
        if (!wasSent && context.isFreeFor(*this, Channel::Legs)) {
            context.ownerOf(Channel::Legs) = index();
            tick.set(m_queuedAt, berth.place + 1);
            context.move({.goal = berth.pose.position,
                          .speed = tick.read<double>(m_speed),
                          .allowPartial = true,
                          .finalFacing = berth.pose.forward});
        }
    }

    void leaveQueue(Tick& tick) const {
        if (const AgentContext context = AgentContext::of(tick);
            context.ownerOf(Channel::Legs) == index()) {
            context.ownerOf(Channel::Legs).reset();
            context.stopMoving();
        }
    }

    void stop(Tick& tick) const override {
        leaveQueue(tick);
        const AgentContext context = AgentContext::of(tick);
        if (const Claim* claim = context.agent().claimOf(index());
            claim != nullptr && claim->object) {
            context.request(SlotRelease{{tick.actor(), index()}, *claim->object, claim->wasUsed});
        }
        std::erase_if(context.agent().claims,
                      [this](const Claim& claim) { return claim.node == index(); });
    }

    const Id& m_tag;
    bool m_isOfOne;
    Input m_object;
    Input m_near;
    Input m_within;
    bool m_queues;
    Input m_speed;
    Slot<std::uint32_t> m_queuedAt; ///< The place that it was last sent to, plus one.
};

} // namespace

NodeType describeClaimSlot() {
    FieldDescriptor object = actorField("Such as one that a Query picked.", "");
    object.id = "object";
    object.label = "Object";
    return {
        .descriptor =
            {.id = "claim",
             .label = "Claim",
             .category = "Slots",
             .help =
                 "Takes the nearest free slot, runs its child while it holds that, and gives it "
                 "back however the child ends. Fails if none is to be had, or the object goes.",
             .fields = {referenceField("tag", "Tag", "Which slots.", "tag"),
                        choiceField("of", "Of", "Whose slots to consider.",
                                    {"any_object", "one_object"}),
                        onlyIf({"of", {"one_object"}}, object),
                        placeField("near", "Nearest to", "Such as a point that a Query picked.",
                                   "position(self)"),
                        bindable(numberField("within", "Within", "How far from there it may be.",
                                             1000, "m", maxCoordinate)),
                        boolField("queues", "Queue",
                                  "If all are taken, stand in the nearest queue that has room.",
                                  true),
                        onlyIf({"queues", {true}}, MoveAction::speedField(1.5))}},
        .kind = NodeKind::Decorator,
        .chooseCaption = [](const Fields& fields) -> std::string {
            return fields["of"] == Value("one_object") ? "{tag} of {object}" : "{tag}";
        },
        .create = createNode<ClaimSlot>};
}

} // namespace sandtable
