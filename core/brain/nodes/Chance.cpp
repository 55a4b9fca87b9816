#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class Chance final : public Node {
public:
    explicit Chance(NodeSetup& setup) : Node(setup), m_percent(setup.input("percent")) {}

private:
    Status tick(Tick& tick) const override {
        const bool runs = tick.isRunning(*this) ||
                          tick.random().nextFraction() * 100 < tick.read<double>(m_percent);
        return runs ? tick.run(onlyChild()) : Status::Failure;
    }

    Input m_percent;
};

} // namespace

NodeType describeChance() {
    return {.descriptor =
                {.id = "chance",
                 .label = "Chance",
                 .category = "Decorators",
                 .help = "Runs its child only some of the time, and otherwise fails. It draws anew "
                         "each time that it starts, which under a reactive node is on every tick.",
                 .fields = {{.id = "percent",
                             .label = "Chance",
                             .help = "How often the child runs.",
                             .defaultValue = 50.0,
                             .unit = "%",
                             .min = 0,
                             .max = 100,
                             .bindable = true}}},
            .kind = NodeKind::Decorator,
            .caption = "{percent} of the time",
            .create = createNode<Chance>};
}

} // namespace sandtable
