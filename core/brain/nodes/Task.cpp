#include "brain/Task.h"

namespace sandtable {

Task::Task(NodeSetup& setup)
    : PassThrough(setup), m_gate(setup), m_score(setup.input("score")),
      m_hysteresis(setup.input("hysteresis")),
      m_curve(setup.fields().get<ValueList>("curve"), setup.fields().get<bool>("smooth")) {
    if (m_score.isConstant() && m_curve.at(m_score.expression.constant.x) < 0) {
        setup.warn("node.unreachable", "never runs, because its score is below zero");
    } else if (m_gate.neverHolds()) {
        setup.warn("node.unreachable", "never runs, because its condition is always no");
    }
}

double Task::score(Tick& tick) const {
    const double own = m_gate.holds(tick) ? m_curve.at(tick.read<double>(m_score)) : -1;
    return own >= 0 && tick.isRunning(*this) ? own + tick.read<double>(m_hysteresis) : own;
}

NodeType describeTask() {
    constexpr double largest = 1e9;
    return {
        .descriptor =
            {.id = "task",
             .label = "Task",
             .category = "Priorities",
             .help = "Gives the action or graph below it a score.",
             .fields =
                 {{.id = "score",
                   .label = "Score",
                   .help = "Its priority, or the input to its curve. Below zero it never runs.",
                   .defaultValue = 1.0,
                   .min = -largest,
                   .max = largest,
                   .bindable = true},
                  Gate::field("It runs only while this holds."),
                  {.id = "hysteresis",
                   .label = "Hysteresis",
                   .help =
                       "Added to its score while it runs, so that a near rival does not take over.",
                   .defaultValue = 0.0,
                   .min = 0,
                   .max = largest,
                   .bindable = true},
                  {.id = "curve",
                   .label = "Curve",
                   .help = "Points of input and score, joined by lines and level beyond the ends.",
                   .type = FieldType::Point,
                   .defaultValue = ValueList(),
                   .min = -largest,
                   .max = largest,
                   .isList = true},
                  {.id = "smooth",
                   .label = "Smooth",
                   .help = "Ease from each point of the curve to the next.",
                   .type = FieldType::Bool,
                   .defaultValue = false}}},
        .kind = NodeKind::Branch,
        .attachments = {"only_if"},
        .chooseCaption = [](const Fields& fields) -> std::string {
            const std::string score =
                fields["curve"] == Value(ValueList()) ? "{score}" : "curve({score})";
            return "Score " + score + (fields["condition"] == Value(true) ? "" : " if {condition}");
        },
        .create = createNode<Task>};
}

} // namespace sandtable
