#include "brain/Tick.h"

#include "base/Limits.h"

#include <utility>

namespace sandtable {

bool Tick::runInstantly(const Node& node) {
    const Status status = run(node);
    stop(node);
    return status == Status::Success;
}

Status Tick::runAheadOf(const Node& node, const Node& running) {
    m_displaced = &running;
    const Status status = run(node);
    m_displaced = nullptr;
    return status;
}

void Tick::begin(const Node& node) {
    if (m_displaced != nullptr) {
        stop(*std::exchange(m_displaced, nullptr));
    }
    if (isWatched()) {
        note(Note::Kind::Started, node);
    }
}

Status Tick::runWatched(const Node& node) {
    if (!isRunning(node)) {
        trace(NodeTrace::Kind::Began, node);
    }
    look(node);
    const Node* outer = std::exchange(m_current, &node);
    const Status status = runPlainly(node);
    m_current = outer;
    trace(NodeTrace::Kind::Gave, node).status = status;
    if (status != Status::Running && node.m_isNoted) {
        note(Note::Kind::Finished, node);
    }
    return status;
}

void Tick::markRunning(const Node& node) {
    set(node.m_running, 1);
    if (isWatched()) {
        trace(NodeTrace::Kind::Began, node);
    }
}

NodeTrace& Tick::trace(NodeTrace::Kind kind, const Node& node) const {
    return outbox().traces.emplace_back(
        NodeTrace{.kind = kind, .actor = m_actor, .node = node.m_index, .graph = m_mind.graph});
}

void Tick::look(const Node& node) const {
    if (m_phase.watch->onLook && m_phase.watch->actor == m_actor) {
        m_phase.watch->onLook(*this, node);
    }
}

void Tick::stop(const Node& node) {
    if (!isRunning(node)) {
        return;
    }
    for (const Node* below : node.m_below) {
        if (isRunning(*below)) {
            stop(*below);
        } else {
            leave(*below);
        }
    }
    node.stop(*this);
    forget(node);
    if (isWatched()) {
        trace(NodeTrace::Kind::Stopped, node);
    }
    if (isWatched() && node.m_isNoted) {
        note(Note::Kind::Stopped, node);
    }
}

void Tick::leave(const Node& node) {
    if (node.m_hearsOfLeaving) {
        for (const Node* below : node.m_below) {
            leave(*below);
        }
        node.leave(*this);
    }
}

void Tick::forget(const Node& node) {
    std::fill_n(state() + node.m_running.offset, node.m_stateSize, std::byte{0});
}

bool Tick::holdsLock(const Node& node) const {
    return isRunning(node) &&
           (node.m_isShield || std::ranges::any_of(node.m_below, [this](const Node* below) {
                return isLocked(*below);
            }));
}

bool Tick::write(const KeyWrite& change) {
    if (m_current != nullptr) {
        trace(NodeTrace::Kind::Wrote, *m_current).key = change.key;
    }
    const auto scope = static_cast<std::size_t>(change.key.scope);
    if (change.key.scope == Scope::Team || change.key.scope == Scope::World) {
        // Others are reading the block, so from its first write this actor reads a copy.
        std::vector<std::byte>& view = outbox().ownViews[scope];
        if (m_blocks[scope] != view.data()) {
            std::copy_n(m_blocks[scope], view.size(), view.data());
            m_blocks[scope] = view.data();
        }
        const bool applied = change.applyTo(view.data());
        if (applied) {
            outbox().writes.push_back({change, m_mind.team});
        }
        return applied;
    }
    return change.applyTo(m_blocks[scope]);
}

bool Tick::offerNextEvent(Slot<std::uint64_t> cursor) {
    const Inbox& inbox = m_mind.inbox;
    const std::uint64_t serial = std::max(get(cursor), inbox.firstSerial);
    if (serial - inbox.firstSerial >= inbox.events.size()) {
        return false;
    }
    m_offered = inbox.events[serial - inbox.firstSerial];
    set(cursor, serial + 1);
    return true;
}

void Tick::send(Event event, Outbox::Audience audience, const Operand& receiver) {
    event.sender = operandFor(m_actor).x;
    const std::optional<ActorIndex> address = actorIn(receiver);
    if (audience != Outbox::Audience::Actor) {
        outbox().letters.push_back({event, audience, m_mind.team});
    } else if (address == m_actor) {
        deliver(event, m_actor, m_mind, outbox());
        outbox().letters.push_back({event, Outbox::Audience::Itself, m_actor});
    } else if (address && isAlive(receiver)) {
        outbox().letters.push_back({event, audience, *address});
    }
}

bool Tick::isAlive(const Operand& actor) const {
    return living(actor).has_value();
}

std::optional<ActorIndex> Tick::living(const Operand& actor) const {
    const std::optional<ActorIndex> index = actorIn(actor);
    return index && m_phase.minds->has(*index) ? index : std::nullopt;
}

std::optional<Vec3> Tick::locate(const Operand& actor) const {
    const std::optional<ActorIndex> index = living(actor);
    return index ? owner().positionOf(*index, m_actor) : std::nullopt;
}

Note& Tick::note(Note::Kind kind, const Node& node) const {
    return outbox().notes.emplace_back(Note{kind, m_actor, m_mind.graph, node.m_index});
}

void deliver(const Event& event, ActorIndex receiver, Mind& mind, Outbox& outbox) {
    if (mind.inbox.events.size() < limits::queuedEvents) {
        mind.inbox.events.push_back(event);
    } else if (!std::exchange(mind.hasOverflowed, true)) {
        outbox.notes.push_back({.kind = Note::Kind::InboxFull, .actor = receiver});
    }
}

} // namespace sandtable
