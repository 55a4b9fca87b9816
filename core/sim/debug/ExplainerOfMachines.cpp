#include "sim/debug/Explainer.h"

#include <fmt/format.h>

namespace sandtable {

// For a node that is no part of a machine's chart, it gives the root.
std::uint32_t Explainer::machineOf(std::uint32_t node) const {
    if (!isState(node) && typeOf(node) != "transition") {
        return 0;
    }
    while (node != 0 && typeOf(node) != "state_machine") {
        node = m_graph.anatomy(node).parent.value_or(0);
    }
    return node;
}

std::optional<std::uint32_t> Explainer::activeStateIn(std::uint32_t machine) const {
    for (const std::uint32_t inner : m_graph.anatomy(machine).attachments) {
        if (isState(inner) && m_think[inner].result) {
            return activeStateIn(inner).value_or(inner);
        }
    }
    return std::nullopt;
}

bool Explainer::isWithin(std::uint32_t node, std::uint32_t outer) const {
    while (node > outer) {
        node = m_graph.anatomy(node).parent.value_or(0);
    }
    return node == outer;
}

void Explainer::whyNotEntered(std::uint32_t state) {
    const std::uint32_t machine = machineOf(state);
    std::vector<std::uint32_t> ways; // The transitions that were weighed and would have led there.
    for (std::uint32_t node = machine + 1; node < m_graph.nodeCount() && isWithin(node, machine);
         ++node) {
        if (typeOf(node) != "transition" || machineOf(node) != machine) {
            continue;
        }
        const std::uint32_t source = m_graph.anatomy(node).parent.value_or(0);
        if (m_think[state].wasStopped && m_think[node].began) {
            m_answer << named(node) << " has just left " << named(state);
            tellValues(node);
            return;
        }
        bool leadsThere = false;
        for (std::uint32_t outer = state; outer != machine;
             outer = m_graph.anatomy(outer).parent.value_or(0)) {
            leadsThere =
                leadsThere || definition(node).fields.get<Id>("to") == definition(outer).id;
        }
        if (leadsThere &&
            wasReached(typeOf(source) == "any_state" ? m_graph.anatomy(source).parent.value_or(0)
                                                     : source)) {
            ways.push_back(node);
        }
    }
    const std::optional<std::uint32_t> active = activeStateIn(machine);
    m_answer << "the machine is in " << (active ? named(*active) : Phrase{"no state"});
    if (ways.empty()) {
        m_answer << ", and no transition leads from there to " << named(state);
    }
    for (const std::uint32_t way : ways) {
        m_answer << (way == ways.front() ? ", and " : "; ");
        whyNotTaken(way);
    }
}

void Explainer::whyNotTaken(std::uint32_t transition) {
    const std::uint32_t machine = machineOf(transition);
    const std::uint32_t source = m_graph.anatomy(transition).parent.value_or(0);
    const NodeRecord& record = m_think[transition];
    const std::optional<std::uint32_t> active = activeStateIn(machine);
    const auto taken = std::ranges::find_if(m_think.traces(), [&](const NodeTrace& trace) {
        return trace.kind == NodeTrace::Kind::Began && typeOf(trace.node) == "transition" &&
               machineOf(trace.node) == machine;
    });
    if (record.passedOver == Status::Failure) {
        if (!tellClosedGate(transition)) {
            m_answer << "the condition of " << named(transition)
                     << " does not hold for the event that came";
        }
        return;
    }
    if (record.passedOver) {
        tellTrigger(transition);
        return;
    }
    if (m_think[machine].wasLocked) {
        m_answer << "something in " << named(active.value_or(machine)) << " cannot be interrupted";
    } else if (isState(source) && !wasReached(source) && !m_think[source].wasRunning) {
        m_answer << named(transition) << " leads from " << named(source)
                 << ", but the machine is in " << named(active.value_or(machine));
    } else if (taken != m_think.traces().end()) {
        m_answer << named(taken->node) << " comes before it, and was taken";
    } else if (definition(transition).fields["on"] == Value("event")) {
        tellTrigger(transition);
    } else {
        m_answer << "the state that " << named(transition) << " leads to is active already";
    }
}

void Explainer::tellTrigger(std::uint32_t transition) {
    const Fields& fields = definition(transition).fields;
    const auto& trigger = fields.get<std::string>("on");
    m_answer << named(transition);
    if (trigger == "event") {
        const Record* event = findById(m_think.world().bundle().ai.events, fields.get<Id>("event"));
        m_answer << fmt::format(" waits for the event \"{}\", which has not come",
                                event != nullptr ? event->name : "");
    } else if (trigger == "timer") {
        m_answer << fmt::format(" waits until its state has been active for {}",
                                displayText(*fields.type().field("after"), fields["after"]));
    } else {
        m_answer << (trigger == "end" ? " waits for its state to end"
                                      : " waits for its state to end in " + trigger);
    }
}

} // namespace sandtable
