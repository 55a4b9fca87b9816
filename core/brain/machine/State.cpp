#include "brain/machine/State.h"

namespace sandtable {
namespace {

/// For an enum whose constants are in the order of a field's choices.
template <class Enum>
Enum choiceIn(const Fields& fields, std::string_view field) {
    return valueNamed<Enum>(fields.type().field(field)->choices, fields.get<std::string>(field));
}

} // namespace

Hook::Hook(NodeSetup& setup) : PassThrough(setup) {
    if (!children().empty() && setup.traits.can(Status::Running)) {
        setup.warn("node.not_instant", "gives its child one tick, and stops it if it takes longer");
    }
}

Hooks::Hooks(const NodeSetup& setup, std::string_view typeId) {
    std::ranges::transform(setup.attachments(typeId), std::back_inserter(m_hooks),
                           &NodeSetup::node);
}

void Hooks::run(Tick& tick) const {
    for (const Node* hook : m_hooks) {
        tick.runInstantly(*hook);
    }
}

Region::Region(NodeSetup& setup) : latest(setup.lastingState<std::uint16_t>(1, Holds::StatePlace)) {
    if (!setup.attachments("state").empty() || !setup.attachments("final_state").empty()) {
        history = choiceIn<History>(setup.fields(), "history");
    }
}

FieldDescriptor Region::historyField() {
    return {.id = "history",
            .label = "History",
            .help = "Come back to the inner state that it was left in, rather than the first. Deep "
                    "does so at every level.",
            .type = FieldType::Choice,
            .defaultValue = "none",
            .choices = {"none", "shallow", "deep"}};
}

State::State(NodeSetup& setup)
    : Node(setup), m_onEnter(setup, "on_enter"), m_onExit(setup, "on_exit"),
      m_enteredOn(setup.state<std::int64_t>()), m_childResult(setup.state<std::uint8_t>()),
      m_region(setup) {
    if (setup.is("final_state")) {
        m_verdict = choiceIn<Status>(setup.fields(), "result");
    }
}

void State::enter(Tick& tick) const {
    tick.begin(*this);
    tick.markRunning(*this);
    tick.set(m_enteredOn, tick.now());
    m_onEnter.run(tick);
}

Status State::childResult(const Tick& tick) const {
    const std::uint8_t stored = tick.get(m_childResult);
    return stored == 0 ? Status::Running : static_cast<Status>(stored - 1);
}

Status State::tick(Tick& tick) const {
    if (!children().empty()) {
        tick.set(m_childResult, static_cast<std::uint8_t>(tick.run(onlyChild())) + 1);
    }
    return Status::Running;
}

Transition::Transition(NodeSetup& setup)
    : Node(setup), m_trigger(choiceIn<Trigger>(setup.fields(), "on")),
      m_reenters(setup.fields().get<bool>("reenter")), m_after(setup.input("after")),
      m_hooks(setup, "on_transition") {
    if (m_trigger == Trigger::Event) {
        m_filter.emplace(setup);
    } else {
        m_gate = Gate(setup);
    }
}

template <class Test>
bool Transition::weigh(Tick& tick, bool isTriggered, const Test& holds) const {
    if (!tick.isWatched()) {
        return isTriggered && holds();
    }
    tick.look(*this);
    const bool isDue = isTriggered && holds();
    if (!isDue) {
        tick.trace(NodeTrace::Kind::PassedOver, *this).status =
            isTriggered ? Status::Failure : Status::Running;
    }
    return isDue;
}

bool Transition::isDue(Tick& tick, const State& from, Status result) const {
    if (m_filter) {
        return m_filter->isOnOffer(tick) &&
               weigh(tick, true, [&] { return m_filter->matches(tick); });
    }
    const bool triggered = m_trigger == Trigger::Condition ||
                           (m_trigger == Trigger::Timer &&
                            from.ticksActive(tick) >= tick.ticksIn(tick.read<double>(m_after))) ||
                           (m_trigger == Trigger::Success && result == Status::Success) ||
                           (m_trigger == Trigger::Failure && result == Status::Failure) ||
                           (m_trigger == Trigger::End && result != Status::Running);
    return weigh(tick, triggered, [&] { return m_gate.holds(tick); });
}

void Transition::keepEvent(Tick& tick) const {
    if (m_filter) {
        m_filter->keep(tick);
    }
}

Status Transition::tick(Tick& tick) const {
    m_hooks.run(tick);
    return Status::Success;
}

} // namespace sandtable
