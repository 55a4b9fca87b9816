#pragma once

#include "brain/NodeSetup.h"
#include "brain/Tick.h"

namespace sandtable {

/// Runs its children in order while they end in `MovesOn`, resuming at the one that is running.
/// With `KeepsPlace` it also resumes at the child that ended it, or that was stopped.
template <Status MovesOn, bool KeepsPlace = false>
class ResumingComposite final : public Node {
public:
    explicit ResumingComposite(NodeSetup& setup)
        : Node(setup), m_current(KeepsPlace ? setup.lastingState<std::uint16_t>()
                                            : setup.state<std::uint16_t>()) {}

private:
    Status tick(Tick& tick) const override {
        for (std::size_t index = tick.get(m_current); index < children().size(); ++index) {
            const Status status = tick.run(*children()[index]);
            if (status != MovesOn) {
                tick.set(m_current, static_cast<std::uint16_t>(index));
                return status;
            }
        }
        tick.set(m_current, 0);
        return MovesOn;
    }

    Slot<std::uint16_t> m_current;
};

/// The same, but from the first child on every tick, so an earlier child can interrupt a later one.
template <Status MovesOn>
class ReactiveComposite final : public Node {
public:
    explicit ReactiveComposite(NodeSetup& setup)
        : Node(setup), m_current(setup.state<std::uint16_t>()) {}

private:
    Status tick(Tick& tick) const override {
        // 0 when nothing is running, and then no child is ahead of it.
        const std::size_t running =
            std::min<std::size_t>(tick.get(m_current), children().size() - 1);
        for (std::size_t index = 0; index < children().size(); ++index) {
            const Node& child = *children()[index];
            const Status status =
                index < running ? tick.runAheadOf(child, *children()[running]) : tick.run(child);
            if (status != MovesOn) {
                if (index < running) {
                    tick.stop(*children()[running]);
                }
                tick.set(m_current, static_cast<std::uint16_t>(index));
                return status;
            }
        }
        return MovesOn;
    }

    Slot<std::uint16_t> m_current;
};

} // namespace sandtable
