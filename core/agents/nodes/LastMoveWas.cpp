#include "agents/Agent.h"

namespace sandtable {
namespace {

class LastMoveWas final : public Condition {
public:
    explicit LastMoveWas(NodeSetup& setup)
        : Condition(setup), m_status(valueNamed<MoveStatus>(
                                moveStatusNames, setup.fields().get<std::string>("result"))) {}

private:
    bool holds(Tick& tick) const override {
        return AgentContext::of(tick).moveStatus() == m_status;
    }

    MoveStatus m_status;
};

} // namespace

NodeType describeLastMoveWas() {
    return {
        .descriptor =
            {.id = "last_move_was",
             .label = "Last Move Was",
             .category = "Movement",
             .help = "Succeeds if the actor's latest move went this way.",
             .fields =
                 {{.id = "result",
                   .label = "Result",
                   .help =
                       "Idle is no move, or one that was stopped. Partial got as near as it could. "
                       "The next three found no path: there was no way, an end was off the "
                       "navmesh, or the search ran out of budget. Stuck was held up for good.",
                   .type = FieldType::Choice,
                   .defaultValue = "unreachable",
                   .choices = {moveStatusNames.begin(), moveStatusNames.end()}}}},
        .kind = NodeKind::Condition,
        .caption = "{result}",
        .needs = {"navigation"},
        .create = createNode<LastMoveWas>};
}

} // namespace sandtable
