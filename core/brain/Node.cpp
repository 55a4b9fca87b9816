#include "brain/Node.h"

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

Node::Node(NodeSetup& setup) : m_index(setup.index()) {
    // A condition never runs, so all share the byte that every state block keeps at zero.
    if (setup.type().kind != NodeKind::Condition) {
        m_running = setup.state<std::uint8_t>();
    }
    for (const auto& group : {setup.attachments(), setup.children()}) {
        std::ranges::transform(group, std::back_inserter(m_below), &NodeSetup::node);
    }
    m_children = std::span(m_below).last(setup.children().size());
}

Status Action::tick(Tick& tick) const {
    if (!tick.isRunning(*this)) {
        tick.begin(*this);
        start(tick);
    }
    return update(tick);
}

InstantAction::InstantAction(NodeSetup& setup) : Action(setup) {
    setup.traits.outcomes = {true, false, false};
}

PassThrough::PassThrough(NodeSetup& setup) : Node(setup) {
    if (!setup.children().empty()) {
        setup.traits = setup.children().front()->traits;
    }
}

Status PassThrough::tick(Tick& tick) const {
    return children().empty() ? Status::Failure : tick.run(onlyChild());
}

} // namespace sandtable
