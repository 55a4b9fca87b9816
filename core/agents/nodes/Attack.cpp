#include "agents/ChannelAction.h"
#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class Attack final : public AimAction {
public:
    explicit Attack(NodeSetup& setup)
        : AimAction(setup), m_actor(setup.input("actor")), m_shots(setup.input("shots")),
          m_weapon(setup.fields().get<Id>("weapon")) {}

private:
    void begin(Tick& tick) const override {
        const auto shots = tick.read<std::int32_t>(m_shots);
        aim(tick).shotsLeft = shots > 0 ? shots : -1;
    }

    Status proceed(Tick& tick) const override {
        Aim& own = aim(tick);
        if (own.shotsLeft == 0 || (own.target && !tick.isAlive(operandFor(own.target)))) {
            return Status::Success;
        }
        const AgentContext context = AgentContext::of(tick);
        const Operand target = m_actor.expression.evaluate(tick);
        const std::optional<Belief> belief = context.beliefAbout(target);
        const Weapon* weapon = readyWeapon(context, tick.actor());
        if (!belief || !belief->isCurrent || weapon == nullptr || actorIn(target) == tick.actor() ||
            glm::distance(context.pose().position, belief->position) > weapon->range) {
            return Status::Failure;
        }
        own.target = actorIn(target);
        own.point = belief->position;
        return Status::Running;
    }

    /// Takes it in hand. Null if the actor has no such weapon, or nothing to load it with.
    const Weapon* readyWeapon(const AgentContext& context, ActorIndex actor) const {
        Arsenal& arsenal = context.arsenal();
        const std::optional<std::size_t> wanted = indexOfId(context.ai().weapons, m_weapon);
        if (Arms* arms = arsenal.find(actor); arms == nullptr || (wanted && !arms->draw(*wanted))) {
            return nullptr;
        }
        return arsenal.rounds(context.host(), actor) > 0 || arsenal.canReload(context.host(), actor)
                   ? arsenal.inHand(actor)
                   : nullptr;
    }

    Input m_actor;
    Input m_shots;
    const Id& m_weapon;
};

} // namespace

NodeType describeAttack() {
    return {
        .descriptor = {.id = "attack",
                       .label = "Attack",
                       .category = "Combat",
                       .help = "Aims at an actor and fires whenever it can, reloading as it must. "
                               "Succeeds when the shots are fired or the actor is gone. Fails if "
                               "that is not sensed or out of range, or there is no ammunition.",
                       .fields = {enemyField("The one to attack."),
                                  optionalReference("weapon", "Weapon",
                                                    "One of the actor's, which it takes in hand.",
                                                    "weapon", "The one in hand"),
                                  bindable(wholeField("shots", "Shots",
                                                      "How many to fire. 0 is no end.", 0, 0,
                                                      100'000)),
                                  AimAction::turnRateField()}},
        .needs = {"weapons"},
        .chooseCaption = [](const Fields& fields) -> std::string {
            return fields["weapon"] == Value(Id()) ? "{actor}" : "{actor} with {weapon}";
        },
        .create = createNode<Attack>};
}

} // namespace sandtable
