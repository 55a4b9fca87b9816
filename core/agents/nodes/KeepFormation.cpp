#include "agents/steering/SteeringAction.h"

namespace sandtable {
namespace {

// In the order of steering::Formation.
constexpr std::array<std::string_view, 5> formationNames{"line", "column", "wedge", "ring",
                                                         "block"};

class KeepFormation final : public SteeringAction {
public:
    explicit KeepFormation(NodeSetup& setup)
        : SteeringAction(setup, Behaviour::Kind::KeepFormation), m_leader(setup.input("actor")),
          m_spacing(setup.input("spacing")),
          m_formation(valueNamed<std::uint32_t>(formationNames,
                                                setup.fields().get<std::string>("formation"))) {}

private:
    Status aim(Tick& tick, Behaviour& behaviour) const override {
        behaviour.amount = tick.read<double>(m_spacing);
        behaviour.choice = m_formation;
        return aimAt(tick, m_leader, behaviour) ? Status::Running : Status::Failure;
    }

    Input m_leader;
    Input m_spacing;
    std::uint32_t m_formation;
};

} // namespace

NodeType describeKeepFormation() {
    return SteeringAction::describe(
        {.descriptor =
             {.id = "keep_formation",
              .label = "Keep Formation",
              .help =
                  "Holds a place beside a leader. Those who do so for one leader take their places "
                  "in actor order, and close ranks when one leaves. Fails once the leader is gone.",
              .fields = {SteeringAction::otherField("Leader", "Whom to form up on."),
                         {.id = "formation",
                          .label = "Formation",
                          .help = "A line is abreast of the leader, a ring round it, and the "
                                  "others behind it.",
                          .type = FieldType::Choice,
                          .defaultValue = "wedge",
                          .choices = {formationNames.begin(), formationNames.end()}},
                         SteeringAction::distanceField("spacing", "Spacing",
                                                       "Between one place and the next.", 1.5, 0.1),
                         MoveAction::speedField(4.0)}},
         .caption = "{formation} on {actor}",
         .create = createNode<KeepFormation>});
}

} // namespace sandtable
