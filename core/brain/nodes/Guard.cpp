#include "brain/Guard.h"

namespace sandtable {
namespace {

bool guardAborts(const NodeSetup& setup, std::string_view what) {
    const auto& aborts = setup.fields().get<std::string>("aborts");
    return aborts == what || aborts == "both";
}

} // namespace

Guard::Guard(NodeSetup& setup)
    : Node(setup), m_gate(setup), m_abortsSelf(guardAborts(setup, "self")),
      m_abortsLower(guardAborts(setup, "lower_priority")),
      m_open(setup.lastingState<std::uint8_t>()) {
    const NodeSetup* parent = setup.parent();
    if (m_abortsLower &&
        (parent == nullptr || !(parent->is("selector") || parent->is("reactive_selector")))) {
        setup.warn("node.guard_placement",
                   "can abort lower priorities only as the child of a Selector");
    }
}

Status Guard::tick(Tick& tick) const {
    const bool tests = !tick.isRunning(*this) || (m_abortsSelf && !tick.isLocked(*this));
    if (tests && !test(tick)) {
        tick.stop(onlyChild());
        return Status::Failure;
    }
    return tick.run(onlyChild());
}

bool Guard::test(Tick& tick) const {
    const bool open = m_gate.holds(tick);
    tick.set(m_open, open ? 1 : 0);
    return open;
}

NodeType describeGuard() {
    return {
        .descriptor = {.id = "guard",
                       .label = "Guard",
                       .category = "Decorators",
                       .help = "Runs its child if its condition holds, and otherwise fails.",
                       .fields = {Gate::field("What must hold for the child to start."),
                                  {.id = "aborts",
                                   .label = "Aborts",
                                   .help = "Self: stop the child when the condition stops holding. "
                                           "Lower priority: interrupt a later child of the "
                                           "Selector above when it comes to hold.",
                                   .type = FieldType::Choice,
                                   .defaultValue = "self",
                                   .choices = {"nothing", "self", "lower_priority", "both"}}}},
        .kind = NodeKind::Decorator,
        .caption = "If {condition}",
        .attachments = {"only_if"},
        .create = createNode<Guard>};
}

} // namespace sandtable
