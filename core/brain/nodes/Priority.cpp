#include "brain/Choices.h"
#include "brain/Task.h"

namespace sandtable {
namespace {

class Priority final : public Chooser {
public:
    explicit Priority(NodeSetup& setup) : Chooser(setup) {
        for (const Node* child : children()) {
            m_tasks.push_back(dynamic_cast<const Task*>(child));
        }
    }

private:
    const Node* choose(Tick& tick) const override {
        const Node* best = nullptr;
        double highest = 0.0;
        for (std::size_t index = 0; index < m_tasks.size(); ++index) {
            const Node* child = children()[index];
            const double score = scoreOf(tick, index);
            if (score > highest ||
                (score == highest && (best == nullptr || tick.isRunning(*child)))) {
                best = child;
                highest = score;
            }
        }
        return best;
    }
    bool reconsiders() const override { return true; }

    double scoreOf(Tick& tick, std::size_t child) const {
        if (tick.isWatched()) {
            tick.look(*children()[child]);
        }
        const double score = m_tasks[child] != nullptr ? m_tasks[child]->score(tick) : 0.0;
        if (tick.isWatched()) {
            tick.trace(NodeTrace::Kind::Scored, *children()[child]).score = score;
        }
        return score;
    }

    std::vector<const Task*> m_tasks; ///< Null for a child that is not a Task.
};

} // namespace

NodeType describePriority() {
    return {.descriptor = {.id = "priority",
                           .label = "Priority",
                           .category = "Priorities",
                           .help =
                               "On every tick, runs the Task with the highest score and gives its "
                               "result. Any other child scores zero. Fails if none can run."},
            .kind = NodeKind::Composite,
            .caption = "Highest score",
            .branches = {"task"},
            .rootOf = GraphKind::PriorityTasks,
            .create = createNode<Priority>};
}

} // namespace sandtable
