#include "agents/TargetedAction.h"

namespace sandtable {
namespace {

class Damage final : public TargetedAction {
public:
    explicit Damage(NodeSetup& setup) : TargetedAction(setup), m_amount(setup.input("amount")) {}

private:
    Order orderFor(const Tick& tick, ActorIndex target) const override {
        return DamageOrder{target, tick.read<double>(m_amount)};
    }

    Input m_amount;
};

} // namespace

NodeType describeDamage() {
    return {.descriptor = {.id = "damage",
                           .label = "Damage",
                           .category = "World",
                           .help = "Takes from an actor's Health, if it has that. Fails if the "
                                   "actor is gone.",
                           .fields = {actorField("The one to hurt."),
                                      {.id = "amount",
                                       .label = "Amount",
                                       .help = "Below zero, it heals.",
                                       .defaultValue = 10.0,
                                       .min = -1e9,
                                       .max = 1e9,
                                       .bindable = true}}},
            .caption = "{actor} by {amount}",
            .create = createNode<Damage>};
}

} // namespace sandtable
