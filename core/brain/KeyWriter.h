#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// An instant action that applies its "value" field to the key in its "key" field.
template <KeyWrite::Operation Operation>
class KeyWriter final : public Action {
public:
    explicit KeyWriter(NodeSetup& setup) : Action(setup), m_value(setup.input("value")) {
        const std::optional<KeyRef> key = setup.key("key");
        if (Operation == KeyWrite::Operation::Add && key && key->type == FieldType::Bool) {
            setup.reject("node.field_type", "cannot add to a key of type bool");
        }
        m_key = key.value_or(KeyRef());
    }

private:
    Status update(Tick& tick) const override {
        tick.write({m_key, Operation, tick.read(m_value)});
        return Status::Success;
    }

    KeyRef m_key;
    Input m_value;
};

inline std::vector<FieldDescriptor> keyWriterFields(std::string valueHelp, double defaultValue) {
    return {{.id = "key",
             .label = "Key",
             .help = "The key to change.",
             .type = FieldType::Key,
             .defaultValue = Binding()},
            {.id = "value",
             .label = "Value",
             .help = std::move(valueHelp),
             .type = FieldType::KeyValue,
             .defaultValue = defaultValue,
             .typedBy = "key",
             .bindable = true}};
}

} // namespace sandtable
