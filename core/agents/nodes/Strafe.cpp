#include "agents/ChannelAction.h"
#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class Strafe final : public MoveAction {
public:
    explicit Strafe(NodeSetup& setup)
        : MoveAction(setup), m_around(setup.input("around")), m_distance(setup.input("distance")),
          m_turnsAfter(setup.input("turns_after")),
          m_first(setup.fields().get<std::string>("side")), m_side(setup.state<double>()),
          m_stepsOn(setup.state<std::int64_t>()), m_turnsOn(setup.state<std::int64_t>()) {
        setup.traits.allow(Status::Success, false);
    }

private:
    void begin(Tick& tick) const override {
        const bool goesRight =
            m_first == "random" ? tick.random().nextFraction() < 0.5 : m_first == "right";
        setSide(tick, goesRight ? 1 : -1);
    }

    Status proceed(Tick& tick) const override {
        constexpr double secondsBetweenSteps = 0.2;
        if (tick.now() < tick.get(m_stepsOn)) {
            return Status::Running;
        }
        tick.set(m_stepsOn, tick.after(secondsBetweenSteps));
        if (tick.read<double>(m_turnsAfter) > 0 && tick.now() >= tick.get(m_turnsOn)) {
            setSide(tick, -tick.get(m_side));
        }
        for (int tries = 0; tries < 2; ++tries) {
            if (const std::optional<Vec3> goal = nextStep(tick)) {
                walkTo(tick, {.goal = *goal});
                return Status::Running;
            }
            setSide(tick, -tick.get(m_side));
        }
        return Status::Failure;
    }

    void setSide(Tick& tick, double side) const {
        tick.set(m_side, side);
        tick.set(m_turnsOn, tick.after(tick.read<double>(m_turnsAfter)));
    }

    /// Nothing if it would not get there nearly straight.
    std::optional<Vec3> nextStep(const Tick& tick) const {
        constexpr double stride = 1.5;
        const AgentContext context = AgentContext::of(tick);
        const Pose pose = context.pose();
        const Vec2 offset = onGround(tick.read<Vec3>(m_around) - pose.position);
        const Vec2 inwards =
            glm::length(offset) > 1e-6 ? glm::normalize(offset) : onGround(pose.forward);
        const double excess =
            std::clamp(glm::length(offset) - tick.read<double>(m_distance), -stride, stride);
        const Vec3 step =
            atHeight((rightOf(inwards) * (tick.get(m_side) * stride)) + (inwards * excess), 0);
        const std::optional<Vec3> floor =
            context.host().floorAt(tick.actor(), pose.position + step);
        const std::optional<double> cost =
            floor ? context.host().pathCost(tick.actor(), pose.position, *floor) : std::nullopt;
        constexpr double dearestFloor = 3.0;
        return floor && cost && *cost <= dearestFloor * glm::length(step) &&
                       glm::distance(*floor, pose.position) > stride / 2
                   ? floor
                   : std::nullopt;
    }

    Input m_around;
    Input m_distance;
    Input m_turnsAfter;
    const std::string& m_first;
    Slot<double> m_side; ///< 1 for right, and -1 for left.
    Slot<std::int64_t> m_stepsOn;
    Slot<std::int64_t> m_turnsOn;
};

} // namespace

NodeType describeStrafe() {
    return {
        .descriptor =
            {.id = "strafe",
             .label = "Strafe",
             .category = "Movement",
             .help = "Sidesteps round a place until it is stopped, and turns back at a wall. Run "
                     "Aim or Attack beside it. Fails if both sides are blocked.",
             .fields = {placeField("around", "Around", "It is read on every think.", "last_seen"),
                        MoveAction::speedField(2.5),
                        bindable(numberField("distance", "Distance", "How far from there to keep.",
                                             6, "m", 1000)),
                        choiceField("side", "Starts to the", "As it faces that place.",
                                    {"random", "left", "right"}),
                        durationField("turns_after", "Turns back after", "At 0, only at a wall.",
                                      2)}},
        .caption = "Round {around} at {distance}",
        .needs = {"navigation"},
        .create = createNode<Strafe>};
}

} // namespace sandtable
