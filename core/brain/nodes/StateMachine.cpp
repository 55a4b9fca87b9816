#include "base/Limits.h"
#include "brain/machine/Chart.h"

namespace sandtable {
namespace {

class StateMachine final : public Node {
public:
    explicit StateMachine(NodeSetup& setup)
        : Node(setup), m_region(setup), m_cursor(setup.lastingState<std::uint64_t>()),
          m_chart(setup, m_region) {
        setup.traits.outcomes = {false, false, true};
        for (const std::size_t place : m_chart[0].inner) {
            setup.traits.allow(m_chart[place].state->verdict().value_or(Status::Running), true);
        }
    }

private:
    /// A transition that is due, and the active state that it leaves.
    struct Move {
        const Chart::Arrow* arrow = nullptr;
        std::size_t from = 0;
    };

    Status tick(Tick& tick) const override {
        // An edit may have taken the active state away, or put states inside it.
        enterInner(tick, tick.isRunning(*this) ? innermost(tick) : 0, false);
        if (!tick.isLocked(*this)) {
            settle(tick);
        }
        if (const Status result = resultOf(tick, 0); result != Status::Running) {
            tick.stop(stateAt(latestIn(tick, 0)));
            return result;
        }
        for (std::size_t place = latestIn(tick, 0); place != 0; place = latestIn(tick, place)) {
            tick.run(stateAt(place));
        }
        return Status::Running;
    }

    void settle(Tick& tick) const {
        for (int taken = 0; resultOf(tick, 0) == Status::Running; ++taken) {
            Move move;
            while (move.arrow == nullptr && tick.offerNextEvent(m_cursor)) {
                move = findMove(tick, true);
            }
            move = move.arrow != nullptr ? move : findMove(tick, false);
            if (move.arrow == nullptr) {
                return;
            }
            if (taken == limits::transitionsPerTick) {
                tick.note(Note::Kind::TransitionLoop, stateAt(move.from)).otherNode =
                    stateAt(move.arrow->target).index();
                return;
            }
            take(tick, *move.arrow);
        }
    }

    Move findMove(Tick& tick, bool onEvent) const {
        for (std::size_t from = latestIn(tick, 0); from != 0; from = latestIn(tick, from)) {
            for (const bool own : {false, true}) {
                for (const Chart::Arrow& arrow :
                     own ? m_chart[from].own : m_chart[m_chart[from].parent].fromAnyInner) {
                    const Transition& transition = *arrow.transition;
                    // A state's own arrow to itself, or out to a state around it, is drawn to
                    // restart.
                    const bool restarts =
                        transition.reenters() ||
                        (own && (arrow.target == from || m_chart.isInside(from, arrow.target)));
                    if (transition.waitsForEvent() == onEvent &&
                        (restarts || !tick.isRunning(stateAt(arrow.target))) &&
                        transition.isDue(tick, stateAt(from), resultOf(tick, from))) {
                        return {&arrow, from};
                    }
                }
            }
        }
        return {};
    }

    void take(Tick& tick, const Chart::Arrow& arrow) const {
        std::size_t stays = m_chart[arrow.target].parent;
        while (stays != 0 && !tick.isRunning(stateAt(stays))) {
            stays = m_chart[stays].parent;
        }
        arrow.transition->keepEvent(tick);
        tick.stop(stateAt(latestIn(tick, stays)));
        tick.run(*arrow.transition);
        enterDownTo(tick, stays, arrow.target);
        enterInner(tick, arrow.target, false);
    }

    void enterDownTo(Tick& tick, std::size_t outer, std::size_t place) const {
        const Chart::Place& parent = m_chart[m_chart[place].parent];
        if (m_chart[place].parent != outer) {
            enterDownTo(tick, outer, m_chart[place].parent);
        }
        const auto position = std::ranges::lower_bound(parent.inner, place) - parent.inner.begin();
        tick.set(parent.region->latest, static_cast<std::uint16_t>(position + 1));
        stateAt(place).enter(tick);
    }

    void enterInner(Tick& tick, std::size_t outer, bool deep) const {
        const Chart::Place& place = m_chart[outer];
        if (place.inner.empty()) {
            return;
        }
        const std::size_t latest = latestIn(tick, outer);
        const bool resumes = (deep || place.region->history != Region::History::None) &&
                             latest != 0 && !stateAt(latest).verdict();
        const std::size_t inner = resumes ? latest : place.inner.front();
        enterDownTo(tick, outer, inner);
        enterInner(tick, inner,
                   resumes && (deep || place.region->history == Region::History::Deep));
    }

    /// The inner state entered last, or 0. Inside the machine or an active state, it is active too.
    std::size_t latestIn(const Tick& tick, std::size_t outer) const {
        const Chart::Place& place = m_chart[outer];
        const std::size_t position = place.inner.empty() ? 0 : tick.get(place.region->latest);
        return position == 0 || position > place.inner.size() ? 0 : place.inner[position - 1];
    }

    std::size_t innermost(const Tick& tick) const {
        std::size_t place = 0;
        while (const std::size_t inner = latestIn(tick, place)) {
            place = inner;
        }
        return place;
    }

    Status resultOf(const Tick& tick, std::size_t place) const {
        const std::size_t inner = latestIn(tick, place);
        const Status own = place != 0 ? stateAt(place).childResult(tick) : Status::Running;
        return inner != 0 ? stateAt(inner).verdict().value_or(own) : own;
    }

    const State& stateAt(std::size_t place) const { return *m_chart[place].state; }

    Region m_region;
    Slot<std::uint64_t> m_cursor;
    Chart m_chart;
};

} // namespace

NodeType describeStateMachine() {
    return {.descriptor = {.id = "state_machine",
                           .label = "State Machine",
                           .category = "States",
                           .help = "Starts in its first state, and moves between states by their "
                                   "transitions. It runs until it reaches a Final State.",
                           .fields = {Region::historyField()}},
            .kind = NodeKind::Composite,
            .caption = "One state at a time",
            .mostChildren = 0,
            .attachments = {"state", "final_state", "any_state"},
            .rootOf = GraphKind::StateMachine,
            .create = createNode<StateMachine>};
}

} // namespace sandtable
