#include "agents/Agent.h"

namespace sandtable {
namespace {

class PickRandomPoint final : public InstantAction {
public:
    explicit PickRandomPoint(NodeSetup& setup)
        : InstantAction(setup), m_key(setup.output("key", {FieldType::Vector})),
          m_radius(setup.input("radius")) {
        setup.traits.allow(Status::Failure, true);
    }

private:
    Status update(Tick& tick) const override {
        const std::optional<Vec3> point = AgentContext::of(tick).host().randomReachablePoint(
            tick.actor(), tick.read<double>(m_radius), tick.random().next());
        if (!point || !m_key) {
            return Status::Failure;
        }
        tick.write({.key = *m_key, .operand = *point});
        return Status::Success;
    }

    std::optional<KeyRef> m_key;
    Input m_radius;
};

} // namespace

NodeType describePickRandomPoint() {
    return {
        .descriptor = {.id = "pick_random_point",
                       .label = "Pick Random Point",
                       .category = "Movement",
                       .help = "Puts a random point that the actor can walk to in a key. Fails if "
                               "the actor is off the navmesh.",
                       .fields = {{.id = "key",
                                   .label = "Key",
                                   .help = "The vector key to put it in.",
                                   .type = FieldType::Key,
                                   .defaultValue = Binding()},
                                  {.id = "radius",
                                   .label = "Within",
                                   .help = "How far from the actor it may be, in a straight line.",
                                   .defaultValue = 10.0,
                                   .unit = "m",
                                   .min = 0,
                                   .max = 1000,
                                   .bindable = true}}},
        .caption = "{key}, within {radius}",
        .needs = {"navigation"},
        .create = createNode<PickRandomPoint>};
}

} // namespace sandtable
