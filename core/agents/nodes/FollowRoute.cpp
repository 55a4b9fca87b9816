#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

class FollowRoute final : public SteeringAction {
public:
    explicit FollowRoute(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::FollowRoute),
          m_lookAhead(setup.input("look_ahead")) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        const Route* route = AgentContext::of(tick).agent().route;
        if (route == nullptr || route->points.empty()) {
            return Status::Failure;
        }
        const bool loops = route->settings.get<bool>("loop");
        if (!tick.isRunning(*this) || behaviour.choice >= route->points.size()) {
            std::vector<steering::Vector> points;
            std::ranges::transform(route->points, std::back_inserter(points), steeringVector);
            behaviour.choice = steering::Path{points, loops}.nearestLeg(
                steeringVector(AgentContext::of(tick).pose().position));
        }
        behaviour.amount = tick.read<double>(m_lookAhead);
        constexpr double nearEnough = 0.1;
        const bool isAtEnd = !loops && behaviour.choice + 1 == route->points.size() &&
                             distanceTo(tick, route->points.back()) < nearEnough;
        return isAtEnd ? Status::Success : Status::Running;
    }

    Input m_lookAhead;
};

} // namespace

NodeType describeFollowRoute() {
    return SteeringAction::describe(
        {.descriptor = {.id = "follow_route",
                        .label = "Follow Route",
                        .help = "Flows along the actor's route from its nearest part, with no "
                                "paths and no waits. Succeeds at the end of one that does not "
                                "loop, and fails if there is none.",
                        .fields = {MoveAction::speedField(3.0),
                                   SteeringAction::distanceField(
                                       "look_ahead", "Look ahead",
                                       "It rounds corners by up to this much.", 1.5, 0.1)}},
         .caption = "At {speed}",
         .needs = {"patrol"},
         .create = createNode<FollowRoute>});
}

} // namespace sandtable
