#include "brain/GameNode.h"

#include "brain/Tick.h"

namespace sandtable {

ActorIndex GameCall::actor() const {
    return m_tick.actor();
}

std::int64_t GameCall::now() const {
    return m_tick.now();
}

std::optional<Vec3> GameCall::locate(const Operand& actor) const {
    return m_tick.locate(actor);
}

Operand GameCall::read(std::size_t port, std::size_t item) const {
    return m_ports[port].load(m_tick.block(m_ports[port].scope), item);
}

std::size_t GameCall::count(std::size_t listPort) const {
    return m_ports[listPort].count(m_tick.block(m_ports[listPort].scope));
}

bool GameCall::write(std::size_t port, const Operand& value, KeyWrite::Operation operation) const {
    return m_tick.write({m_ports[port], operation, settled(value, m_ports[port].type)});
}

Status GameCall::runChild(std::size_t child) const {
    return m_tick.run(*m_children[child]);
}

void GameCall::stopChild(std::size_t child) const {
    m_tick.stop(*m_children[child]);
}

} // namespace sandtable
