#include "brain/Choices.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {

Status Chooser::tick(Tick& tick) const {
    const Node* running = runningChild(tick);
    const bool stays = running != nullptr && (!reconsiders() || tick.isLocked(*running));
    const Node* chosen = stays ? running : choose(tick);
    if (running != nullptr && running != chosen) {
        tick.stop(*running);
    }
    return chosen != nullptr ? tick.run(*chosen) : Status::Failure;
}

ValueChooser::ValueChooser(NodeSetup& setup) : Chooser(setup) {
    std::optional<TypedExpression> value = setup.formula("value");
    if (value && value->type.isList) {
        setup.reject("node.field_type", "cannot choose by a list");
    }
    if (!value || value->type.isList) {
        return;
    }
    m_value = std::move(value->code);
    std::set<std::array<double, 3>> constants;
    bool isCovered = false;
    for (NodeSetup* child : setup.children()) {
        const Branch& branch = m_branches.emplace_back(compileBranch(*child, value->type));
        const Operand& equals = branch.first.expression.constant;
        const bool repeats = branch.kind == Branch::Kind::Case && branch.first.isConstant() &&
                             !constants.insert({equals.x, equals.y, equals.z}).second;
        if (isCovered || repeats) {
            child->warn("node.unreachable",
                        fmt::format("never runs, because an earlier branch takes {}",
                                    isCovered ? "every value" : "the same value"));
        }
        isCovered = isCovered || branch.kind == Branch::Kind::Otherwise;
    }
}

FieldDescriptor ValueChooser::valueField() {
    return {.id = "value",
            .label = "Value",
            .help = "A key or an expression, which each Case and Range below is compared with.",
            .type = FieldType::Formula,
            .defaultValue = Binding()};
}

ValueChooser::Branch ValueChooser::compileBranch(NodeSetup& child, const ValueType& type) {
    if (child.is("case")) {
        return {Branch::Kind::Case, {child.expression(child.fields()["equals"], type, "Equals")}};
    }
    if (!child.is("range")) {
        return {};
    }
    if (!fits(type, {FieldType::Float})) {
        child.reject(
            "node.field_type",
            fmt::format("needs a number, but the value above it is of type {}", nameOf(type)));
    }
    Branch range{Branch::Kind::Range, child.input("from"), child.input("below")};
    if (range.first.isConstant() && range.second.isConstant() &&
        range.first.expression.constant.x >= range.second.expression.constant.x) {
        child.warn("node.unreachable", "never runs, because its range is empty");
    }
    return range;
}

const Node* ValueChooser::choose(Tick& tick) const {
    const Operand value = m_value.evaluate(tick);
    const auto found = std::ranges::find_if(m_branches, [&](const Branch& branch) {
        if (branch.kind == Branch::Kind::Range) {
            return value.x >= tick.read<double>(branch.first) &&
                   value.x < tick.read<double>(branch.second);
        }
        return branch.kind == Branch::Kind::Otherwise || value == tick.read<Vec3>(branch.first);
    });
    return found == m_branches.end() ? nullptr : children()[found - m_branches.begin()];
}

Weights::Weights(NodeSetup& setup) {
    for (NodeSetup* child : setup.children()) {
        m_weights.push_back(child->is("weight") ? child->input("weight")
                                                : Input{{.constant = scalar(1)}});
        if (m_weights.back().isAlways(0)) {
            child->warn("node.unreachable", "never runs, because its weight is zero");
        }
    }
}

std::optional<std::size_t> Weights::draw(Tick& tick, const std::byte* tried) const {
    const auto weightOf = [&](std::size_t index) {
        return tried != nullptr && tried[index] != std::byte{0}
                   ? 0.0
                   : tick.read<double>(m_weights[index]);
    };
    double total = 0.0;
    std::size_t candidates = 0;
    std::optional<std::size_t> last;
    for (std::size_t index = 0; index < m_weights.size(); ++index) {
        if (const double weight = weightOf(index); weight > 0) {
            total += weight;
            ++candidates;
            last = index;
        }
    }
    if (candidates > 1) {
        const double mark = tick.random().nextFraction() * total;
        double sum = 0.0;
        for (std::size_t index = 0; index < m_weights.size(); ++index) {
            sum += weightOf(index);
            if (sum > mark) {
                return index;
            }
        }
    }
    return last;
}

Status RandomOrder::tick(Tick& tick) const {
    std::byte* tried = tick.state() + m_tried.offset;
    const auto running =
        std::ranges::find_if(children(), [&](const Node* child) { return tick.isRunning(*child); });
    for (std::optional<std::size_t> child = running != children().end()
                                                ? running - children().begin()
                                                : m_weights.draw(tick, tried);
         child; child = m_weights.draw(tick, tried)) {
        tried[*child] = std::byte{1};
        if (const Status status = tick.run(*children()[*child]); status != Status::Failure) {
            return status;
        }
    }
    return Status::Failure;
}

} // namespace sandtable
