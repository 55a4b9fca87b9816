#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class Check final : public Condition {
public:
    explicit Check(NodeSetup& setup) : Condition(setup), m_value(setup.input("value")) {
        setup.traits.outcomes = {!m_value.isAlways(0), !m_value.isAlways(1), false};
        if (auto checks = m_value.expression.asRangeChecks()) {
            setup.traits.entryChecks = std::move(*checks);
            setup.traits.isOnlyChecks = true;
        }
    }

private:
    bool holds(Tick& tick) const override { return tick.read<bool>(m_value); }

    Input m_value;
};

} // namespace

NodeType describeCheck() {
    return {.descriptor = {.id = "condition",
                           .label = "Condition",
                           .category = "Blackboard",
                           .help = "Succeeds if its value is yes, and fails otherwise.",
                           .fields = {{.id = "value",
                                       .label = "Value",
                                       .help = "Usually an expression, such as health < 20.",
                                       .type = FieldType::Bool,
                                       .defaultValue = true,
                                       .bindable = true}}},
            .kind = NodeKind::Condition,
            .caption = "If {value}",
            .create = createNode<Check>};
}

} // namespace sandtable
