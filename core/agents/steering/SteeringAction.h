#pragma once

#include "agents/ChannelAction.h"
#include "brain/NodeType.h"

namespace sandtable {

/// An action that steers. Those that run side by side are blended.
class SteeringAction : public Action {
public:
    SteeringAction(NodeSetup& setup, Behaviour::Kind kind);

    /// Completes a node's type, with the fields that all steering nodes end on.
    static NodeType describe(NodeType type, std::int32_t priority = 0);
    static FieldDescriptor distanceField(std::string id, std::string label, std::string help,
                                         double metres, double least = 0.0);
    static FieldDescriptor targetField(std::string help);
    static FieldDescriptor otherField(std::string label, std::string help);

protected:
    /// Fills in what is the node's own. `behaviour` is as it was left, or fresh at the start.
    virtual Status aim(Tick& tick, Behaviour& behaviour) const = 0;

    /// On the ground.
    static double distanceTo(const Tick& tick, const Vec3& point);
    /// Makes it the behaviour's `other`, and gives its distance. Nothing if it is gone or unknown,
    /// or is the thinking actor.
    static std::optional<double> aimAt(const Tick& tick, const Input& actor, Behaviour& behaviour);

private:
    Status update(Tick& tick) const final;
    void stop(Tick& tick) const final;

    Behaviour::Kind m_kind;
    std::optional<Input> m_speed;
    Input m_weight;
    std::int32_t m_priority;
};

} // namespace sandtable
