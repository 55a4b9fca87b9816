#include "agents/TargetedAction.h"
#include "brain/Declarations.h"

namespace sandtable {
namespace {

class SetField final : public TargetedAction {
public:
    explicit SetField(NodeSetup& setup)
        : TargetedAction(setup), m_adds(setup.fields()["operation"] == Value("add")) {
        const BrainLibrary& library = setup.symbols().library();
        const Record* field = setup.referred("field", library.componentFields);
        if (field == nullptr) {
            return;
        }
        m_field = field - library.componentFields.data();
        const ValueType type = declaredType(field->fields, library.enums).value_or(ValueType());
        m_value = setup.expression(setup.fields()["value"], type, "Value");
        if (m_adds && type.element != FieldType::Int && type.element != FieldType::Float &&
            type.element != FieldType::Vector) {
            setup.reject("node.field_type",
                         "adds to \"" + field->name + "\", which is not a number or a vector");
        }
    }

private:
    Order orderFor(const Tick& tick, ActorIndex target) const override {
        return FieldOrder{target, m_field, m_value.evaluate(tick), m_adds};
    }

    bool m_adds;
    std::size_t m_field = 0;
    Expression m_value;
};

} // namespace

NodeType describeSetField() {
    return {.descriptor = {.id = "set_field",
                           .label = "Set Field",
                           .category = "World",
                           .help = "Changes a field of a data component or a script, if the actor "
                                   "has it, once this tick's thinking is over. Fails if the actor "
                                   "is gone.",
                           .fields = {referenceField("field", "Field", "The one to change.",
                                                     "component_field"),
                                      actorField("Whose it is."),
                                      {.id = "operation",
                                       .label = "Change",
                                       .help = "What several actors add in one tick all counts.",
                                       .type = FieldType::Choice,
                                       .defaultValue = "set",
                                       .choices = {"set", "add"}},
                                      {.id = "value",
                                       .label = "Value",
                                       .help = "To set it to, or to add.",
                                       .type = FieldType::KeyValue,
                                       .defaultValue = 0.0,
                                       .typedBy = "field",
                                       .bindable = true}}},
            .chooseCaption = [](const Fields& fields) -> std::string {
                return fields["operation"] == Value("add") ? "{field}({actor}) += {value}"
                                                           : "{field}({actor}) = {value}";
            },
            .create = createNode<SetField>};
}

} // namespace sandtable
