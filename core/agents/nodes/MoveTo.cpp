#include "agents/ChannelAction.h"

namespace sandtable {
namespace {

class MoveTo final : public MoveAction {
public:
    explicit MoveTo(NodeSetup& setup)
        : MoveAction(setup), m_goal(setup.input("goal")),
          m_allowsPartial(setup.fields().get<bool>("allow_partial")),
          m_keepsUp(setup.fields().get<bool>("keeps_up")),
          m_headingFor(setup.state<Vec3>(m_keepsUp ? 1 : 0)) {}

private:
    void begin(Tick& tick) const override {
        walkTo(tick, {.goal = tick.read<Vec3>(m_goal), .allowPartial = m_allowsPartial});
        if (m_keepsUp) {
            tick.set(m_headingFor, tick.read<Vec3>(m_goal));
        }
    }
    Status proceed(Tick& tick) const override {
        const AgentContext context = AgentContext::of(tick);
        if (m_keepsUp && context.moveStatus() == MoveStatus::Moving &&
            glm::distance(tick.get(m_headingFor), tick.read<Vec3>(m_goal)) > retargetDistance) {
            begin(tick);
        }
        return context.moveStatus() == MoveStatus::Partial ? Status::Success : context.moveResult();
    }

    Input m_goal;
    bool m_allowsPartial;
    bool m_keepsUp;
    Slot<Vec3> m_headingFor;
};

} // namespace

NodeType describeMoveTo() {
    return {
        .descriptor =
            {.id = "move_to",
             .label = "Move To",
             .category = "Movement",
             .help = "Walks to a point. Succeeds on arriving, and fails if there is "
                     "no way. Last Move Was tells why.",
             .fields = {{.id = "goal",
                         .label = "Goal",
                         .help = "Where to go.",
                         .type = FieldType::Vector,
                         .defaultValue = Vec3(0.0),
                         .unit = "m",
                         .min = -maxCoordinate,
                         .max = maxCoordinate,
                         .bindable = true},
                        MoveAction::speedField(1.5),
                        {.id = "allow_partial",
                         .label = "Or nearest",
                         .help = "If there is no way, walk as near as possible and "
                                 "succeed there, as a partial move.",
                         .type = FieldType::Bool,
                         .defaultValue = false},
                        boolField("keeps_up", "Keep up",
                                  "Read the goal on every think, rather than once at the start.",
                                  false)}},
        .caption = "{goal}",
        .needs = {"navigation"},
        .create = createNode<MoveTo>};
}

} // namespace sandtable
