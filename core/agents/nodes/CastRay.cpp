#include "agents/NodeFields.h"

namespace sandtable {
namespace {

class CastRay final : public InstantAction {
public:
    explicit CastRay(NodeSetup& setup)
        : InstantAction(setup), m_space(setup), m_from(setup.input("from")),
          m_to(setup.input("to")), m_radius(setup.input("radius")),
          m_group(setup.fields().get<Id>("group")),
          m_actorKey(setup.output("actor_key", {FieldType::Actor})),
          m_pointKey(setup.output("point_key", {FieldType::Vector})),
          m_normalKey(setup.output("normal_key", {FieldType::Vector})) {
        setup.traits.allow(Status::Failure, true);
    }

private:
    Status update(Tick& tick) const override {
        const std::optional<RayHit> hit = AgentContext::of(tick).host().castRay(
            {m_space.point(tick, m_from), m_space.point(tick, m_to), tick.read<double>(m_radius),
             tick.actor(), &m_group});
        if (!hit) {
            return Status::Failure;
        }
        writeIfWanted(tick, m_actorKey, operandFor(hit->actor));
        writeIfWanted(tick, m_pointKey, hit->position);
        writeIfWanted(tick, m_normalKey, hit->normal);
        return Status::Success;
    }

    Space m_space;
    Input m_from;
    Input m_to;
    Input m_radius;
    const Id& m_group;
    std::optional<KeyRef> m_actorKey;
    std::optional<KeyRef> m_pointKey;
    std::optional<KeyRef> m_normalKey;
};

} // namespace

NodeType describeCastRay() {
    return {
        .descriptor =
            {.id = "cast_ray",
             .label = "Cast Ray",
             .category = "World",
             .help = "Succeeds if the level or another actor's body is in the way, and keeps the "
                     "first hit.",
             .fields = {vectorField("from", "From", "Where it starts.", {0, 0.5, 0}, "m",
                                    maxCoordinate),
                        vectorField("to", "To", "Where it ends.", {10, 0.5, 0}, "m", maxCoordinate),
                        Space::field(),
                        {.id = "radius",
                         .label = "Radius",
                         .help = "Above zero, a ball of this size goes along it.",
                         .defaultValue = 0.0,
                         .unit = "m",
                         .min = 0,
                         .max = 50,
                         .bindable = true},
                        optionalReference("group", "As one of",
                                          "It passes through what this collision group does.",
                                          "collision_group"),
                        optionalKeyField("actor_key", "Actor to",
                                         "A key for who was hit: nobody, for the level."),
                        optionalKeyField("point_key", "Point to", "A key for where it hit."),
                        optionalKeyField("normal_key", "Normal to",
                                         "A key for the way that the surface faces.")}},
        .caption = "To {to}",
        .create = createNode<CastRay>};
}

} // namespace sandtable
