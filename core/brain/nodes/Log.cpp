#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class Log final : public InstantAction {
public:
    explicit Log(NodeSetup& setup) : InstantAction(setup), m_value(setup.formula("value")) {}

private:
    Status update(Tick& tick) const override {
        Note& note = tick.note(Note::Kind::Logged, *this);
        if (m_value) {
            const auto& [code, type] = *m_value;
            std::vector<Operand>& values = tick.outbox().noteValues;
            note.valueType = type.element;
            note.isList = type.isList;
            note.firstValue = static_cast<std::uint32_t>(values.size());
            note.valueCount = static_cast<std::uint32_t>(type.isList ? code.count(tick) : 1);
            for (std::size_t index = 0; index < note.valueCount; ++index) {
                values.push_back(type.isList ? code.item(tick, index) : code.evaluate(tick));
            }
        }
        return Status::Success;
    }

    std::optional<TypedExpression> m_value;
};

} // namespace

NodeType describeLog() {
    return {.descriptor = {.id = "log",
                           .label = "Log",
                           .category = "Blackboard",
                           .help = "Writes a line to the log, and succeeds.",
                           .fields = {{.id = "message",
                                       .label = "Message",
                                       .help = "The text of the line.",
                                       .type = FieldType::Text,
                                       .defaultValue = ""},
                                      {.id = "value",
                                       .label = "Value",
                                       .help = "A key or an expression to show after it.",
                                       .type = FieldType::Formula,
                                       .defaultValue = Binding(),
                                       .optional = true}}},
            .chooseCaption = [](const Fields& fields) -> std::string {
                return fields["message"] == Value("") ? "{value}" : "{message}";
            },
            .create = createNode<Log>};
}

} // namespace sandtable
