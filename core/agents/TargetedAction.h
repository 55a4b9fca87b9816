#pragma once

#include "agents/ChannelAction.h"
#include "base/Shapes.h"

namespace sandtable {

/// An instant action on the actor in its "actor" field. It fails if that is not alive.
class TargetedAction : public InstantAction {
public:
    explicit TargetedAction(NodeSetup& setup)
        : InstantAction(setup), m_target(setup.input("actor")) {
        setup.traits.allow(Status::Failure, true);
    }

    static FieldDescriptor actorField(std::string help) {
        return {.id = "actor",
                .label = "Actor",
                .help = std::move(help),
                .type = FieldType::Actor,
                .defaultValue = Binding{"self"},
                .bindable = true};
    }

protected:
    virtual Order orderFor(const Tick& tick, ActorIndex target) const = 0;

private:
    Status update(Tick& tick) const final {
        const Operand target = m_target.expression.evaluate(tick);
        const std::optional<ActorIndex> index = actorIn(target);
        if (!index || !tick.isAlive(target)) {
            return Status::Failure;
        }
        AgentContext::of(tick).order(orderFor(tick, *index));
        return Status::Success;
    }

    Input m_target;
};

/// A bindable vector, each of whose parts is within `most` of zero.
inline FieldDescriptor vectorField(std::string id, std::string label, std::string help,
                                   const Vec3& initial, std::string unit, double most) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Vector,
            .defaultValue = initial,
            .unit = std::move(unit),
            .min = -most,
            .max = most,
            .bindable = true};
}

/// A bindable place in the level, which starts as this expression unless that is empty.
inline FieldDescriptor placeField(std::string id, std::string label, std::string help,
                                  const std::string& initial) {
    FieldDescriptor field = vectorField(std::move(id), std::move(label), std::move(help), Vec3(0.0),
                                        "m", maxCoordinate);
    field.defaultValue = initial.empty() ? field.defaultValue : Value(Binding{initial});
    return field;
}

/// A bindable "actor", which starts as the enemy.
inline FieldDescriptor enemyField(std::string help) {
    FieldDescriptor field = TargetedAction::actorField(std::move(help));
    field.defaultValue = Binding{"enemy"};
    return field;
}

/// Puts a result in the key that a node was given, if any.
inline void writeIfWanted(Tick& tick, const std::optional<KeyRef>& key, const Operand& value) {
    if (key) {
        tick.write({.key = *key, .operand = settled(value, key->type)});
    }
}

/// Says what a node's vectors are measured from.
class Space {
public:
    explicit Space(const NodeSetup& setup) : m_isOwn(setup.fields()["space"] == Value("own")) {}

    static FieldDescriptor field() {
        return {.id = "space",
                .label = "Space",
                .help = "In its own space, the thinking actor stands at zero, with x ahead, y up "
                        "and z to its right.",
                .type = FieldType::Choice,
                .defaultValue = "own",
                .choices = {"own", "level"}};
    }

    Vec3 point(const Tick& tick, const Input& input) const {
        return origin(tick).toLevel(tick.read<Vec3>(input));
    }
    Vec3 direction(const Tick& tick, const Input& input) const {
        return Placement{{}, origin(tick).forward}.toLevel(tick.read<Vec3>(input));
    }

private:
    Placement origin(const Tick& tick) const {
        const Pose pose = m_isOwn ? AgentContext::of(tick).pose() : Pose();
        return {pose.position, pose.forward};
    }

    bool m_isOwn;
};

} // namespace sandtable
