#pragma once

#include "brain/EventFilter.h"

namespace sandtable {

/// An attachment whose child gets one tick.
class Hook final : public PassThrough {
public:
    explicit Hook(NodeSetup& setup);
};

/// The hooks of one type that hang below a node.
class Hooks {
public:
    Hooks(const NodeSetup& setup, std::string_view typeId);
    void run(Tick& tick) const;

private:
    std::vector<const Node*> m_hooks;
};

/// Which of the states directly inside a machine or a state was entered last.
struct Region {
    enum class History : std::uint8_t { None, Shallow, Deep };

    explicit Region(NodeSetup& setup);
    static FieldDescriptor historyField();

    History history = History::None;
    Slot<std::uint16_t> latest; ///< Its place among them, from 1; 0 if none has been.
};

/// It is running from entry to exit. Its machine moves between states, and ticks each active one.
class State final : public Node {
public:
    explicit State(NodeSetup& setup);

    void enter(Tick& tick) const;
    const Region& region() const { return m_region; }
    /// For a final state.
    std::optional<Status> verdict() const { return m_verdict; }
    std::int64_t ticksActive(const Tick& tick) const { return tick.now() - tick.get(m_enteredOn); }
    /// What its child gave when it was last ticked.
    Status childResult(const Tick& tick) const;

private:
    Status tick(Tick& tick) const override;
    void stop(Tick& tick) const override { m_onExit.run(tick); }

    Hooks m_onEnter;
    Hooks m_onExit;
    std::optional<Status> m_verdict;
    Slot<std::int64_t> m_enteredOn;
    Slot<std::uint8_t> m_childResult; ///< A Status plus one; 0 before its first tick.
    Region m_region;
};

/// Ticking it runs its hooks. Its machine knows where it leads.
class Transition final : public Node {
public:
    explicit Transition(NodeSetup& setup);

    bool waitsForEvent() const { return m_filter.has_value(); }
    bool waitsForResult() const { return m_trigger >= Trigger::Success; }
    bool reenters() const { return m_reenters; }
    bool isAlwaysDue() const { return m_trigger == Trigger::Condition && m_gate.alwaysHolds(); }
    /// `result` is that of the state `from`, and Running if it has none.
    bool isDue(Tick& tick, const State& from, Status result) const;
    void keepEvent(Tick& tick) const;

private:
    /// In the order of the choices of its field "on".
    enum class Trigger : std::uint8_t { Condition, Event, Timer, Success, Failure, End };

    Status tick(Tick& tick) const override;
    template <class Test>
    bool weigh(Tick& tick, bool isTriggered, const Test& holds) const;

    Trigger m_trigger;
    bool m_reenters;
    Input m_after;
    Gate m_gate;
    std::optional<EventFilter> m_filter;
    Hooks m_hooks;
};

} // namespace sandtable
