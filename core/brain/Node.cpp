#include "brain/Node.h"

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

Node::Node(NodeSetup& setup)
    : m_children(setup.children()), m_index(setup.index()), m_running(setup.state<std::uint8_t>()) {
}

Status Action::tick(Tick& tick) const {
    if (!tick.isRunning(*this)) {
        tick.stopDisplaced();
        start(tick);
    }
    return update(tick);
}

} // namespace sandtable
