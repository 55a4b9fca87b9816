#include "brain/Declarations.h"
#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {
namespace {

class SendEvent final : public InstantAction {
public:
    explicit SendEvent(NodeSetup& setup) : InstantAction(setup), m_receiver(setup.input("actor")) {
        const auto& to = setup.fields().get<std::string>("to");
        m_toSelf = to == "self";
        if (to == "team" || to == "everyone") {
            m_audience = to == "team" ? Outbox::Audience::Team : Outbox::Audience::Everyone;
        }
        const BrainLibrary& library = setup.symbols().library();
        if (const Record* event = setup.referred("event", library.events)) {
            m_event = static_cast<std::uint32_t>(event - library.events.data());
            if (const auto type = declaredType(event->fields, library.enums)) {
                m_payload = setup.expression(setup.fields()["payload"], *type, "Payload");
            }
        }
    }

private:
    Status update(Tick& tick) const override {
        tick.send({.type = m_event, .payload = m_payload.evaluate(tick)}, m_audience,
                  m_toSelf ? operandFor(tick.actor()) : m_receiver.expression.evaluate(tick));
        return Status::Success;
    }

    Input m_receiver;
    bool m_toSelf = false;
    Outbox::Audience m_audience = Outbox::Audience::Actor;
    std::uint32_t m_event = 0;
    Expression m_payload;
};

} // namespace

NodeType describeSendEvent() {
    return {
        .descriptor = {.id = "send_event",
                       .label = "Send Event",
                       .category = "Events",
                       .help = "Sends an event, and succeeds. The actor's own brain can hear it at "
                               "once, and others on the next tick.",
                       .fields = {referenceField("event", "Event", "The event to send.", "event"),
                                  {.id = "payload",
                                   .label = "Payload",
                                   .help = "The value that it carries.",
                                   .type = FieldType::KeyValue,
                                   .defaultValue = 0.0,
                                   .typedBy = "event",
                                   .bindable = true},
                                  {.id = "to",
                                   .label = "To",
                                   .help =
                                       "Who gets it. The team and everyone leave out the sender.",
                                   .type = FieldType::Choice,
                                   .defaultValue = "self",
                                   .choices = {"self", "team", "everyone", "actor"}},
                                  {.id = "actor",
                                   .label = "Actor",
                                   .help = "The one actor that gets it, if that is alive.",
                                   .type = FieldType::Actor,
                                   .defaultValue = Binding(),
                                   .bindable = true,
                                   .usedIf = {"to", {"actor"}}}}},
        .chooseCaption = [](const Fields& fields) -> std::string {
            return fields["to"] == Value("actor") ? "{event} to {actor}" : "{event} to {to}";
        },
        .create = createNode<SendEvent>};
}

} // namespace sandtable
