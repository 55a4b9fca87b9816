#include "agents/steering/SteeringAction.h"

#include "agents/NodeFields.h"

namespace sandtable {
namespace {

bool isSetToEnd(const NodeSetup& setup) {
    const TypeDescriptor& type = setup.type().descriptor;
    if (type.field("within") != nullptr) {
        return setup.fields()["within"] != Value(0.0);
    }
    return type.field("ends") != nullptr && setup.fields().get<bool>("ends");
}

} // namespace

SteeringAction::SteeringAction(NodeSetup& setup, Behaviour::Kind kind)
    : Action(setup), m_kind(kind), m_weight(setup.input("weight")),
      m_priority(setup.fields().get<std::int32_t>("priority")) {
    if (setup.type().descriptor.field("speed") != nullptr) {
        m_speed = setup.input("speed");
    }
    setup.use(Channel::Legs, true);
    setup.traits.hasAim = isSetToEnd(setup);
    setup.traits.allow(Status::Success,
                       setup.traits.hasAim || kind == Behaviour::Kind::FollowRoute);
    if (setup.type().descriptor.field("actor") != nullptr &&
        setup.fields()["actor"] == Value(Id())) {
        setup.warn("node.nobody", "is aimed at nobody; bind it to a key that holds an actor");
    }
}

NodeType SteeringAction::describe(NodeType type, std::int32_t priority) {
    type.descriptor.category = "Steering";
    type.descriptor.fields.push_back(
        {.id = "weight",
         .label = "Weight",
         .help = "Its share among the running steering nodes of its priority.",
         .defaultValue = 1.0,
         .unit = "×",
         .min = 0,
         .max = 100,
         .bindable = true});
    type.descriptor.fields.push_back(
        {.id = "priority",
         .label = "Priority",
         .help = "It gets only the acceleration that nodes of a higher priority leave.",
         .type = FieldType::Int,
         .defaultValue = priority,
         .min = -100,
         .max = 100});
    type.needs.emplace_back("navigation");
    return type;
}

FieldDescriptor SteeringAction::distanceField(std::string id, std::string label, std::string help,
                                              double metres, double least) {
    return bindable(
        numberField(std::move(id), std::move(label), std::move(help), metres, "m", 10'000, least));
}

FieldDescriptor SteeringAction::targetField(std::string help) {
    return placeField("target", "Target", std::move(help), "");
}

FieldDescriptor SteeringAction::otherField(std::string label, std::string help) {
    return {.id = "actor",
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Actor,
            .defaultValue = Id(),
            .bindable = true};
}

double SteeringAction::distanceTo(const Tick& tick, const Vec3& point) {
    return glm::distance(onGround(AgentContext::of(tick).pose().position), onGround(point));
}

std::optional<double> SteeringAction::aimAt(const Tick& tick, const Input& actor,
                                            Behaviour& behaviour) {
    const std::optional<ActorIndex> other = tick.living(actor.expression.evaluate(tick));
    const std::optional<Vec3> place = tick.locate(operandFor(other));
    if (!other || !place || other == tick.actor()) {
        return std::nullopt;
    }
    behaviour.other = *other;
    return distanceTo(tick, *place);
}

Status SteeringAction::update(Tick& tick) const {
    const AgentContext context = AgentContext::of(tick);
    // A path comes first, but the designer should hear of it.
    context.isFreeFor(*this, Channel::Legs);
    std::vector<Behaviour>& running = context.agent().behaviours;
    auto own = std::ranges::lower_bound(running, index(), {}, &Behaviour::node);
    if (own == running.end() || own->node != index()) {
        own = running.insert(own, {m_kind, index()});
    }
    own->weight = tick.read<double>(m_weight);
    own->priority = m_priority;
    own->speed = m_speed ? tick.read<double>(*m_speed) : 0.0;
    const Status status = context.host().legs(tick.actor()) ? aim(tick, *own) : Status::Failure;
    if (status != Status::Running) {
        running.erase(own);
    }
    return status;
}

void SteeringAction::stop(Tick& tick) const {
    std::erase_if(AgentContext::of(tick).agent().behaviours,
                  [this](const Behaviour& behaviour) { return behaviour.node == index(); });
}

} // namespace sandtable
