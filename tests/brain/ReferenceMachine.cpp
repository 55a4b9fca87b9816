#include "tests/brain/Reference.h"

namespace sandtable::reference {
namespace {

std::optional<Status> resultOf(const Instance& machineOrState) {
    const Instance* inner = machineOrState.activeState();
    if (inner != nullptr && inner->type() == "final_state") {
        return statusOf(inner->choice("result") == "success");
    }
    return machineOrState.outcome;
}

Instance* findState(const Instance& around, const Id& id) {
    for (Instance* below : around.attachments) {
        if (Instance* found = below->definition->id == id ? below : findState(*below, id)) {
            return found;
        }
    }
    return nullptr;
}

Instance& targetOf(const Instance& machine, const Instance& transition) {
    return *findState(machine, transition.fields().get<Id>("to"));
}

bool isPassedOver(const Instance& transition, const Instance& state, const Instance& target) {
    const bool leadsToItselfOrOutwards =
        &target == &state || findState(target, state.definition->id) != nullptr;
    return target.running && !transition.fields().get<bool>("reenter") &&
           (transition.parent != &state || !leadsToItselfOrOutwards);
}

std::vector<Instance*> transitionsOf(const Instance& state) {
    std::vector<Instance*> all;
    for (const Instance* anyState : state.parent->attached("any_state")) {
        std::ranges::copy(anyState->attachments, std::back_inserter(all));
    }
    std::ranges::copy(state.attached("transition"), std::back_inserter(all));
    return all;
}

} // namespace

Instance* Instance::activeState() const {
    const auto found = std::ranges::find_if(attachments, &Instance::running);
    return found == attachments.end() ? nullptr : *found;
}

Status Actor::tickMachine(Instance& machine, bool starts) {
    if (starts) {
        enterInside(machine, false);
    }
    if (!machine.isLocked()) {
        settle(machine);
    }
    if (const auto ended = resultOf(machine)) {
        stop(*machine.activeState());
        return *ended;
    }
    for (Instance* state = machine.activeState(); state != nullptr; state = state->activeState()) {
        if (!state->children.empty()) {
            const Status status = tick(*state->children[0]);
            state->outcome = status == Status::Running ? std::nullopt : std::optional(status);
        }
    }
    return Status::Running;
}

void Actor::settle(Instance& machine) {
    int taken = 0;
    while (!resultOf(machine)) {
        const std::optional<Message> heard = hear(machine);
        const auto [transition, state] = findDue(machine, heard);
        if (transition == nullptr && heard) {
            continue;
        }
        if (transition == nullptr) {
            return;
        }
        if (++taken == 17) {
            note("loops to " + targetOf(machine, *transition).definition->name, *state);
            return;
        }
        if (heard) {
            keep(*transition, *heard);
        }
        take(machine, *transition);
    }
}

std::pair<Instance*, Instance*> Actor::findDue(Instance& machine,
                                               const std::optional<Message>& heard) {
    for (Instance* state = machine.activeState(); state != nullptr; state = state->activeState()) {
        for (Instance* transition : transitionsOf(*state)) {
            if (!isPassedOver(*transition, *state, targetOf(machine, *transition)) &&
                isDue(*transition, *state, heard)) {
                return {transition, state};
            }
        }
    }
    return {};
}

bool Actor::isDue(Instance& transition, Instance& state, const std::optional<Message>& heard) {
    const std::string& trigger = transition.choice("on");
    if (heard) {
        return trigger == "event" && matches(transition, *heard);
    }
    const double wait = m_world.after(read(transition, "after")) - m_world.after(0);
    const std::optional<Status> ended = resultOf(state);
    const std::map<std::string, bool> isMet{
        {"event", false},
        {"condition", true},
        {"timer", m_world.hasReached(state.memory["entered"] + wait)},
        {"success", ended == Status::Success},
        {"failure", ended == Status::Failure},
        {"end", ended.has_value()}};
    return isMet.at(trigger) && gateHolds(transition);
}

void Actor::take(Instance& machine, const Instance& transition) {
    Instance& target = targetOf(machine, transition);
    std::deque<Instance*> path{&target};
    while (path.front()->parent != &machine && !path.front()->parent->running) {
        path.push_front(path.front()->parent);
    }
    stop(*path.front()->parent->activeState());
    tickHooks(transition, "on_transition");
    for (Instance* state : path) {
        enter(*state);
    }
    enterInside(target, false);
}

void Actor::enter(Instance& state) {
    begin(state);
    state.running = true;
    state.outcome.reset();
    state.memory["entered"] = static_cast<double>(m_world.now);
    state.parent->lastEntered = &state;
    tickHooks(state, "on_enter");
}

void Actor::enterInside(Instance& node, bool deep) {
    const auto first = std::ranges::find_if(node.attachments, &Instance::isState);
    if (first == node.attachments.end()) {
        return;
    }
    const std::string history = deep ? "deep" : node.choice("history");
    const bool resumes =
        history != "none" && node.lastEntered != nullptr && node.lastEntered->type() == "state";
    Instance& state = resumes ? *node.lastEntered : **first;
    enter(state);
    enterInside(state, resumes && history == "deep");
}

void Actor::tickHooks(const Instance& node, std::string_view type) {
    for (Instance* hook : node.attached(type)) {
        tickOnce(*hook);
    }
}

} // namespace sandtable::reference
