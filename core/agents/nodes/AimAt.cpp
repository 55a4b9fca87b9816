#include "agents/ChannelAction.h"
#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class AimAt final : public AimAction {
public:
    explicit AimAt(NodeSetup& setup)
        : AimAction(setup), m_isAtActor(setup.fields()["at"] == Value("actor")),
          m_actor(setup.input("actor")), m_place(setup.input("place")) {
        setup.traits.outcomes = {false, m_isAtActor, true};
    }

private:
    Status proceed(Tick& tick) const override {
        const Operand target = m_actor.expression.evaluate(tick);
        const std::optional<Vec3> place =
            m_isAtActor ? tick.locate(target) : tick.read<Vec3>(m_place);
        if (!place) {
            return Status::Failure;
        }
        aim(tick).point = *place;
        aim(tick).target = m_isAtActor ? actorIn(target) : std::nullopt;
        return Status::Running;
    }

    bool m_isAtActor;
    Input m_actor;
    Input m_place;
};

} // namespace

NodeType describeAimAt() {
    return {.descriptor =
                {.id = "aim",
                 .label = "Aim",
                 .category = "Combat",
                 .help = "Keeps facing an actor or a place until it is stopped, wherever the legs "
                         "go. Fails if the actor is gone or unknown.",
                 .fields = {choiceField("at", "At", "What to keep in front.", {"actor", "place"}),
                            onlyIf({"at", {"actor"}}, enemyField("Where it knows that to be.")),
                            onlyIf({"at", {"place"}},
                                   placeField("place", "Place", "It is read on every think.", "")),
                            AimAction::turnRateField()}},
            .chooseCaption = [](const Fields& fields) -> std::string {
                return fields["at"] == Value("actor") ? "At {actor}" : "At {place}";
            },
            .create = createNode<AimAt>};
}

} // namespace sandtable
