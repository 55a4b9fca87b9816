#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// An instant action that applies its "value" field to the key in its "key" field.
template <KeyWrite::Operation Operation>
class KeyWriter final : public InstantAction {
public:
    explicit KeyWriter(NodeSetup& setup)
        : InstantAction(setup),
          m_change(setup.assignment("key", Operation, setup.fields()["value"])) {
        setup.traits.allow(Status::Failure,
                           Operation != KeyWrite::Operation::Set && m_change.key.capacity > 0);
    }

private:
    Status update(Tick& tick) const override {
        return m_change.apply(tick) ? Status::Success : Status::Failure;
    }

    Assignment m_change;
};

/// With `takesItem`, the value for a list is one of its items rather than a whole list.
inline std::vector<FieldDescriptor> keyWriterFields(std::string valueHelp, double defaultValue,
                                                    bool takesItem) {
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
             .bindable = true,
             .isItem = takesItem}};
}

} // namespace sandtable
