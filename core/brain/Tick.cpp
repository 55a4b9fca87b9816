#include "brain/Tick.h"

#include <algorithm>
#include <utility>

namespace sandtable {

Status Tick::run(const Node& node) {
    const Status status = node.tick(*this);
    if (status == Status::Running) {
        set(node.m_running, 1);
    } else {
        forget(node);
    }
    if (!m_context.trace.empty() && status != Status::Running) {
        m_context.trace[node.m_index] =
            status == Status::Success ? NodeActivity::Succeeded : NodeActivity::Failed;
    }
    return status;
}

void Tick::stop(const Node& node) {
    if (!isRunning(node)) {
        return;
    }
    for (const Node* child : node.m_children) {
        if (isRunning(*child)) {
            stop(*child);
        } else {
            leave(*child);
        }
    }
    node.stop(*this);
    forget(node);
}

void Tick::leave(const Node& node) {
    if (node.m_hearsOfLeaving) {
        for (const Node* child : node.m_children) {
            leave(*child);
        }
        node.leave(*this);
    }
}

Status Tick::runAheadOf(const Node& node, const Node& running) {
    m_displaced = &running;
    const Status status = run(node);
    m_displaced = nullptr;
    return status;
}

void Tick::stopDisplaced() {
    if (m_displaced != nullptr) {
        stop(*std::exchange(m_displaced, nullptr));
    }
}

Value Tick::read(const Input& input) const {
    if (!input.expression) {
        return input.literal;
    }
    const Operand value = glm::clamp(input.expression->evaluate(*this), input.min, input.max);
    switch (input.type) {
    case FieldType::Bool:
        return value.x != 0;
    case FieldType::Int:
        return static_cast<std::int32_t>(value.x);
    case FieldType::Float:
        return value.x;
    default:
        return value;
    }
}

Value Tick::readKey(const KeyRef& key) const {
    if (key.scope == Scope::Actor) {
        return loadKey(m_context.actorKeys, key);
    }
    Value value = loadKey(key.scope == Scope::Team ? m_context.teamKeys : m_context.worldKeys, key);
    for (const KeyWrite& own : std::span(*m_context.sharedWrites).subspan(m_firstOwnWrite)) {
        if (own.key == key) {
            value = own.appliedTo(value);
        }
    }
    return value;
}

void Tick::write(KeyWrite change) {
    if (change.key.scope == Scope::Actor) {
        change.applyTo(m_context.actorKeys);
    } else {
        m_context.sharedWrites->push_back(std::move(change));
    }
}

void Tick::forget(const Node& node) {
    std::fill(m_context.state + node.m_running.offset, m_context.state + node.m_stateEnd,
              std::byte{0});
}

} // namespace sandtable
