#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// A node's "condition" field and its Only If attachments, all of which must hold.
class Gate {
public:
    Gate() = default;
    explicit Gate(NodeSetup& setup) : Gate(setup, setup.keys()) {}
    Gate(NodeSetup& setup, const KeyTable& keys)
        : m_condition(setup.with(keys).input("condition")) {
        std::ranges::transform(setup.attachments("only_if"), std::back_inserter(m_tests),
                               &NodeSetup::node);
    }

    static FieldDescriptor field(std::string help) {
        return {.id = "condition",
                .label = "Condition",
                .help = std::move(help),
                .type = FieldType::Bool,
                .defaultValue = true,
                .bindable = true};
    }

    bool holds(Tick& tick) const {
        return tick.read<bool>(m_condition) && std::ranges::all_of(m_tests, [&](const Node* test) {
                   return tick.runInstantly(*test);
               });
    }
    bool neverHolds() const { return m_condition.isAlways(0); }
    bool alwaysHolds() const { return m_condition.isAlways(1) && m_tests.empty(); }

private:
    Input m_condition;
    std::vector<const Node*> m_tests;
};

} // namespace sandtable
