#include "agents/ChannelAction.h"
#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class FleeFrom final : public MoveAction {
public:
    explicit FleeFrom(NodeSetup& setup)
        : MoveAction(setup), m_threat(setup.input("threat")), m_safe(setup.input("safe_distance")),
          m_fledFrom(setup.state<Vec3>()), m_choosesOn(setup.state<std::int64_t>()) {}

private:
    void begin(Tick& tick) const override { tick.set(m_choosesOn, 0); }

    Status proceed(Tick& tick) const override {
        constexpr double secondsBetweenChoices = 0.5;
        constexpr double worthANewChoice = 2.0;
        const AgentContext context = AgentContext::of(tick);
        const Vec3 threat = tick.read<Vec3>(m_threat);
        if (glm::distance(context.pose().position, threat) >= tick.read<double>(m_safe)) {
            return Status::Success;
        }
        const bool hasChosen = tick.get(m_choosesOn) != 0;
        const Status result = hasChosen ? context.moveResult() : Status::Success;
        if (result == Status::Failure ||
            (result == Status::Running &&
             (tick.now() < tick.get(m_choosesOn) ||
              glm::distance(threat, tick.get(m_fledFrom)) < worthANewChoice))) {
            return result;
        }
        const std::optional<Vec3> refuge = refugeFrom(tick, threat);
        if (!refuge) {
            return Status::Failure;
        }
        tick.set(m_fledFrom, threat);
        tick.set(m_choosesOn, tick.after(secondsBetweenChoices));
        walkTo(tick, {.goal = *refuge});
        return Status::Running;
    }

    /// The place that gains the most distance for the least walking.
    std::optional<Vec3> refugeFrom(const Tick& tick, const Vec3& threat) const {
        constexpr int directions = 12;
        constexpr double leastGain = 0.5;
        const Host& host = AgentContext::of(tick).host();
        const Vec3 here = host.pose(tick.actor()).position;
        const double safe = tick.read<double>(m_safe) + 1;
        const double away = facingOf(here - threat);
        std::optional<Vec3> best;
        double bestWorth = std::numeric_limits<double>::lowest();
        for (const double reach : {safe, safe / 2, safe / 4}) {
            for (int turn = 0; turn < directions; ++turn) {
                const std::optional<Vec3> floor = host.floorAt(
                    tick.actor(), here + (directionOf(away + (360.0 * turn / directions)) * reach));
                const double gain = floor ? std::min(glm::distance(*floor, threat), safe) -
                                                glm::distance(here, threat)
                                          : 0.0;
                // No path is shorter than the straight line, so most need no search.
                if (!floor || gain < leastGain ||
                    gain - (glm::distance(here, *floor) / 4) <= bestWorth) {
                    continue;
                }
                if (const auto cost = host.pathCost(tick.actor(), here, *floor);
                    cost && gain - (*cost / 4) > bestWorth) {
                    bestWorth = gain - (*cost / 4);
                    best = floor;
                }
            }
        }
        return best;
    }

    Input m_threat;
    Input m_safe;
    Slot<Vec3> m_fledFrom;
    Slot<std::int64_t> m_choosesOn; ///< 0 until it has chosen.
};

} // namespace

NodeType describeFleeFrom() {
    return {
        .descriptor = {.id = "flee_from",
                       .label = "Flee From",
                       .category = "Movement",
                       .help = "Gets away from a place, by paths. Succeeds at a safe distance, and "
                               "fails when it is cornered.",
                       .fields = {placeField("threat", "Threat",
                                             "What to get away from. It is read on every think.",
                                             "last_seen"),
                                  MoveAction::speedField(4.0),
                                  bindable(numberField("safe_distance", "Safe at",
                                                       "In a straight line.", 12, "m", 1000))}},
        .caption = "{threat}, to {safe_distance}",
        .needs = {"navigation"},
        .create = createNode<FleeFrom>};
}

} // namespace sandtable
