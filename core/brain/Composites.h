#pragma once

#include "brain/NodeSetup.h"
#include "brain/PackedChecks.h"

namespace sandtable {

/// Works out the traits of a node that tries its children in order while they end in `movesOn`,
/// and warns of the first child that can never be reached.
void analyseOrder(NodeSetup& setup, Status movesOn);
/// Warns of a child that would start an action on every tick, and so keep interrupting the rest.
void checkReactiveChildren(NodeSetup& setup, Status movesOn);

/// Runs its children in order while they end in `MovesOn`.
template <Status MovesOn>
class OrderedComposite : public Node {
protected:
    OrderedComposite(NodeSetup& setup, bool keepsPlace)
        : Node(setup),
          m_current(keepsPlace ? setup.lastingState<std::uint16_t>(1, Holds::ChildPlace)
                               : setup.state<std::uint16_t>(1, Holds::ChildPlace)) {
        for (const NodeSetup* child : setup.children()) {
            m_steps.push_back({child->node(), PackedChecks(child->traits.entryChecks)});
        }
        analyseOrder(setup, MovesOn);
        if (keepsPlace) {
            setup.traits.entryChecks.clear();
        }
    }

    /// The child that is running; 0 if none is.
    std::size_t current(const Tick& tick) const {
        return std::min<std::size_t>(tick.get(m_current), m_steps.size() - 1);
    }

    /// Children from `first` up to the current one run ahead of it, and may interrupt it.
    [[gnu::always_inline]] Status runFrom(Tick& tick, std::size_t first) const {
        const std::size_t running = current(tick);
        // In registers: any write to state might alias a member.
        const std::span<const Step> steps = m_steps;
        for (std::size_t index = first; index < steps.size(); ++index) {
            if (const Status status = runStep(tick, steps[index], index, running);
                status != MovesOn) {
                if (index < running) {
                    tick.stop(*m_steps[running].node);
                }
                tick.set(m_current, static_cast<std::uint16_t>(index));
                return status;
            }
        }
        tick.set(m_current, 0);
        return MovesOn;
    }

private:
    struct Step {
        const Node* node;
        PackedChecks entryChecks;
    };

    // Most of a steady tick is branches that the conditions at their head turn away. Those are
    // decided here, without a call.
    Status runStep(Tick& tick, const Step& step, std::size_t index, std::size_t running) const {
        if ((index != running || !tick.isRunning(*step.node)) && !tick.isWatched() &&
            !step.entryChecks.pass(tick)) {
            return Status::Failure;
        }
        return index < running ? tick.runAheadOf(*step.node, *m_steps[running].node)
                               : tick.run(*step.node);
    }

    Slot<std::uint16_t> m_current;
    std::vector<Step> m_steps;
};

/// Resumes at the child that is running. With `KeepsPlace` it also resumes at the child that ended
/// it, or that was stopped.
template <bool KeepsPlace>
class ResumingSequence final : public OrderedComposite<Status::Success> {
public:
    explicit ResumingSequence(NodeSetup& setup) : OrderedComposite(setup, KeepsPlace) {}

private:
    Status tick(Tick& tick) const override { return runFrom(tick, current(tick)); }
};

/// Begins at the first child on every tick, so an earlier child can interrupt a later one.
template <Status MovesOn>
class ReactiveComposite final : public OrderedComposite<MovesOn> {
public:
    explicit ReactiveComposite(NodeSetup& setup) : OrderedComposite<MovesOn>(setup, false) {
        checkReactiveChildren(setup, MovesOn);
        std::vector<RangeCheck> checks;
        for (const NodeSetup* child : setup.children()) {
            if (MovesOn == Status::Failure || !child->traits.isOnlyChecks) {
                break;
            }
            std::ranges::copy(child->traits.entryChecks, std::back_inserter(checks));
            ++m_leadingConditions;
        }
        m_leadingChecks = PackedChecks(checks);
    }

private:
    Status tick(Tick& tick) const override {
        if (tick.isLocked(*this)) {
            return this->runFrom(tick, this->current(tick));
        }
        const bool skips =
            MovesOn == Status::Success && !tick.isWatched() && m_leadingChecks.pass(tick);
        return this->runFrom(tick, skips ? m_leadingConditions : 0);
    }

    /// The conditions at the head of a sequence, tested in one go.
    PackedChecks m_leadingChecks;
    std::size_t m_leadingConditions = 0;
};

} // namespace sandtable
