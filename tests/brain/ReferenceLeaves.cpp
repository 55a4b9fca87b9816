#include "tests/brain/Reference.h"
#include "tests/support/brains/Rig.h"

#include <fmt/format.h>

namespace sandtable::reference {

Status Actor::tickDecorator(Instance& node, bool starts) {
    const std::string& type = node.type();
    m_keepsEvents = m_keepsEvents || type == "uninterruptible";
    if (const auto status = resultWithoutChild(node, starts)) {
        return *status;
    }
    const Status status = tick(*node.children[0]);
    if (status == Status::Running) {
        return status;
    }
    if (type == "invert") {
        return statusOf(status == Status::Failure);
    }
    if (type == "force_result") {
        return statusOf(node.choice("result") == "success");
    }
    if (type == "until_failure") {
        return status == Status::Failure ? Status::Success : Status::Running;
    }
    if (type == (status == Status::Success ? "repeat" : "retry")) {
        return loop(node, status);
    }
    if (type == "cooldown" && status == Status::Success) {
        node.lasting["ready"] = m_world.after(read(node, "duration"));
    }
    if (type == "run_once") {
        node.lasting["succeeded"] = status == Status::Success ? 1 : 0;
    }
    return status;
}

std::optional<Status> Actor::resultWithoutChild(Instance& node, bool starts) {
    if (starts && (node.type() == "timeout" || node.type() == "delay")) {
        node.memory["end"] = m_world.after(read(node, "duration"));
    }
    if (node.type() == "delay" && !m_world.hasReached(node.memory["end"])) {
        return Status::Running;
    }
    if (node.type() == "run_once" && node.lasting.contains("succeeded")) {
        return statusOf(node.lasting["succeeded"] != 0);
    }
    if (!admits(node, starts)) {
        stop(*node.children[0]);
        return Status::Failure;
    }
    return std::nullopt;
}

bool Actor::admits(Instance& node, bool starts) {
    const std::string& type = node.type();
    if (type == "guard") {
        const bool watches = node.choice("aborts") == "self" || node.choice("aborts") == "both";
        const bool tests = starts || (watches && !node.isLocked());
        return !tests || guardHolds(node);
    }
    if (type == "timeout") {
        return !m_world.hasReached(node.memory["end"]) || node.isLocked();
    }
    if (type == "cooldown") {
        return m_world.hasReached(node.lasting["ready"]);
    }
    if (type == "chance" && starts) {
        return random.nextFraction() * 100 < read(node, "percent");
    }
    if (type == "custom_decorator" && starts) {
        return read(node.custom->fields, "succeeds", node.innerNames) != 0;
    }
    return true;
}

Status Actor::loop(Instance& node, Status ended) {
    const double times = read(node, "times");
    if (times == 0) {
        return Status::Running;
    }
    return ++node.memory["passes"] >= times ? ended : Status::Running;
}

Status Actor::tickAction(Instance& node, bool starts) {
    if (node.type() == "do") {
        return tickScript(node, starts);
    }
    if (node.type() == "custom_action") {
        return tickStandIn(node, starts);
    }
    if (node.type() == "wait") {
        return tickWait(node, starts);
    }
    if (node.type() != "wait_for_event") {
        return statusOf(actAtOnce(node));
    }
    while (const auto message = hear(node)) {
        if (matches(node, *message)) {
            keep(node, *message);
            return Status::Success;
        }
    }
    return Status::Running;
}

Status Actor::tickScript(const Instance& node, bool starts) {
    const char letter = letterAt(node.choice("script"), m_world.now);
    if (node.isAction() && starts) {
        m_world.log += fmt::format("{}+{} ", m_world.now, node.choice("name"));
    }
    if (node.isAction() && letter != 'R') {
        m_world.log += fmt::format("{}={} ", m_world.now, node.choice("name"));
    }
    return letter == 'R' ? Status::Running : statusOf(letter == 'S');
}

Status Actor::tickStandIn(Instance& node, bool starts) {
    const Fields& standIn = node.custom->fields;
    if (starts) {
        node.memory["end"] = m_world.after(read(standIn, "duration", node.innerNames));
    }
    if (standIn.get<bool>("endless") || !m_world.hasReached(node.memory["end"])) {
        return Status::Running;
    }
    if (read(standIn, "succeeds", node.innerNames) == 0) {
        return Status::Failure;
    }
    makeEffects(node.custom->fields["effects"], node.innerNames);
    return Status::Success;
}

Status Actor::tickWait(Instance& node, bool starts) {
    if (starts) {
        const double extra = read(node, "random_extra");
        node.memory["end"] =
            m_world.after(read(node, "duration") + (extra > 0 ? extra * random.nextFraction() : 0));
    }
    return m_world.hasReached(node.memory["end"]) ? Status::Success : Status::Running;
}

bool Actor::actAtOnce(const Instance& node) {
    if (node.type() == "log") {
        note(fmt::format("logged {}", static_cast<std::int32_t>(read(node, "value"))), node);
    } else if (node.type() == "send_event") {
        send(node);
    } else if (node.type() == "swap_brain") {
        nextGraph = node.fields().get<Id>("graph");
    } else {
        return write(*node.names.at(node.fields().get<Binding>("key").text), node.type(),
                     itemsOf(node.fields()["value"], node.names));
    }
    return true;
}

} // namespace sandtable::reference
