#include "brain/Task.h"

namespace sandtable {

Task::Task(NodeSetup& setup)
    : PassThrough(setup), m_gate(setup), m_score(setup.input("score")),
      m_hysteresis(setup.input("hysteresis")), m_smooth(setup.fields().get<bool>("smooth")) {
    for (const Value& point : setup.fields().get<ValueList>("curve").items) {
        m_curve.emplace_back(std::get<Vec3>(point));
    }
    std::ranges::stable_sort(m_curve, {}, [](const Vec2& point) { return point.x; });
    if (m_score.isConstant() && alongCurve(m_score.expression.constant.x) < 0) {
        setup.warn("node.unreachable", "never runs, because its score is below zero");
    }
}

double Task::score(Tick& tick) const {
    const double own = m_gate.holds(tick) ? alongCurve(tick.read<double>(m_score)) : -1;
    return own >= 0 && tick.isRunning(*this) ? own + tick.read<double>(m_hysteresis) : own;
}

double Task::alongCurve(double input) const {
    if (m_curve.empty()) {
        return input;
    }
    const auto high =
        std::ranges::upper_bound(m_curve, input, {}, [](const Vec2& point) { return point.x; });
    if (high == m_curve.begin() || high == m_curve.end()) {
        return (high == m_curve.end() ? m_curve.back() : m_curve.front()).y;
    }
    const Vec2& low = *std::prev(high);
    const double along = (input - low.x) / (high->x - low.x);
    const double eased = m_smooth ? (along * along) * (3 - (2 * along)) : along;
    return low.y + ((high->y - low.y) * eased);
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
