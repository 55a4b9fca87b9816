#pragma once

#include "agents/Agent.h"
#include "brain/NodeSetup.h"

namespace sandtable {

/// An action that has a channel to itself. While another node has that, it waits.
class ChannelAction : public Action {
public:
    ChannelAction(NodeSetup& setup, Channel channel) : Action(setup), m_channel(channel) {
        setup.use(channel);
    }

protected:
    /// Once it has the channel, and again if a live edit changes its fields. That ends its move or
    /// its aim, and leaves its slots as they were.
    virtual void begin(Tick& /*tick*/) const {}
    virtual Status proceed(Tick& tick) const = 0;
    /// As it gives the channel up.
    virtual void end(Tick& tick, bool wasStopped) const = 0;

private:
    Status update(Tick& tick) const final;
    void stop(Tick& tick) const final;

    Channel m_channel;
};

/// An action that walks. The actor halts if it is interrupted, or ends on the way.
class MoveAction : public ChannelAction {
public:
    /// How far a goal may move before a new path is worth its cost, in metres.
    static constexpr double retargetDistance = 0.25;

    explicit MoveAction(NodeSetup& setup)
        : ChannelAction(setup, Channel::Legs), m_speed(setup.input("speed")) {}

    static FieldDescriptor speedField(double defaultSpeed);

protected:
    /// At the node's speed.
    void walkTo(Tick& tick, MoveRequest move) const;

private:
    void end(Tick& tick, bool wasStopped) const final;

    Input m_speed;
};

/// An action that turns the actor, wherever its legs take it.
class AimAction : public ChannelAction {
public:
    explicit AimAction(NodeSetup& setup)
        : ChannelAction(setup, Channel::Aim), m_turnRate(setup.input("turn_rate")) {}

    static FieldDescriptor turnRateField();

protected:
    /// As it was left, or fresh at the start.
    Aim& aim(Tick& tick) const;

private:
    void end(Tick& tick, bool /*wasStopped*/) const final {
        AgentContext::of(tick).agent().aim.reset();
    }

    Input m_turnRate;
};

/// Whether `pose` faces `point` to within this many degrees, or is right on it.
bool faces(const Pose& pose, const Vec3& point, double degrees);

} // namespace sandtable
