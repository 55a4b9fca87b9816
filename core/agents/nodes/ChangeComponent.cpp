#include "agents/TargetedAction.h"
#include "brain/DeclaredComponents.h"

namespace sandtable {
namespace {

/// In the order of ComponentOrder::Kind.
constexpr std::array<std::string_view, 4> componentChanges{"add", "remove", "enable", "disable"};

class ChangeComponent final : public TargetedAction {
public:
    explicit ChangeComponent(NodeSetup& setup)
        : TargetedAction(setup),
          m_order{.kind = valueNamed<ComponentOrder::Kind>(
                      componentChanges, setup.fields().get<std::string>("change")),
                  .component = &setup.fields().get<Id>("component"),
                  .archetype = &setup.fields().get<Id>("archetype")} {
        const Record* declared =
            findById(setup.symbols().library().componentTypes, *m_order.component);
        if (m_order.kind >= ComponentOrder::Kind::Enable && !m_order.component->empty() &&
            (declared == nullptr || !isScript(*declared))) {
            setup.reject("node.field_type", "can only enable or disable a script");
        }
    }

private:
    Order orderFor(const Tick& /*tick*/, ActorIndex target) const override {
        ComponentOrder order = m_order;
        order.target = target;
        return order;
    }

    ComponentOrder m_order;
};

} // namespace

NodeType describeChangeComponent() {
    FieldDescriptor component =
        referenceField("component", "Component", "The one to change.", "component_type");
    component.offersBuiltIns = true;
    FieldDescriptor archetype = optionalReference(
        "archetype", "As in",
        "The archetype whose values it takes. With none, those that the actor began with, or else "
        "the defaults.",
        "archetype");
    archetype.usedIf = {"change", {"add"}};
    return {.descriptor =
                {.id = "change_component",
                 .label = "Change Component",
                 .category = "World",
                 .help = "Adds or removes a component, or switches a script on or off, "
                         "once this tick's thinking is over. Fails if the actor is gone.",
                 .fields = {{.id = "change",
                             .label = "Change",
                             .help = "Adding one that the actor has starts it afresh. One with no "
                                     "usable defaults, such as Slots, needs an archetype to copy.",
                             .type = FieldType::Choice,
                             .defaultValue = "add",
                             .choices = {componentChanges.begin(), componentChanges.end()}},
                            component,
                            archetype,
                            actorField("Whose it is.")}},
            .caption = "{change} {component}",
            .create = createNode<ChangeComponent>};
}

} // namespace sandtable
