#pragma once

#include "agents/Agent.h"
#include "base/Shapes.h"
#include "brain/NodeSetup.h"

namespace sandtable {

// Fields that many world nodes have.

/// A bindable vector, each of whose parts is within `most` of zero.
FieldDescriptor vectorField(std::string id, std::string label, std::string help,
                            const Vec3& initial, std::string unit, double most);
/// A bindable place in the level, which starts as this expression unless that is empty.
FieldDescriptor placeField(std::string id, std::string label, std::string help,
                           const std::string& initial);
/// A bindable "actor", which starts as this expression.
FieldDescriptor actorField(std::string help, std::string initial = "self");
/// The same, starting as the enemy.
FieldDescriptor enemyField(std::string help);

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
